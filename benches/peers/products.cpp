// Rebalances each product of a stock table with LEMON's network simplex, and prints the total cost.
//
//     products STOCK MATRIX RATE SHORTAGE EXCESS
//
// STOCK has a header and then rows `product,shop,holding,target`, product by product. MATRIX has a
// line of shop names, and then a name and the distances for each shop. Names are a letter and a
// number from 0. Prices are whole numbers.

#include <lemon/network_simplex.h>
#include <lemon/static_graph.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <utility>
#include <vector>

using Graph = lemon::StaticDigraph;

// Every run of digits in a file.
std::vector<int> numbers(const char* path) {
    std::vector<int> found;
    std::FILE* file = std::fopen(path, "rb");
    if (!file) std::exit(2);
    int value = -1;
    for (int c; (c = getc_unlocked(file)) != EOF;) {
        if (c >= '0' && c <= '9') {
            value = std::max(value, 0) * 10 + (c - '0');
        } else if (value >= 0) {
            found.push_back(std::exchange(value, -1));
        }
    }
    std::fclose(file);
    return found;
}

int main(int count, char** arguments) {
    if (count != 6) return 2;
    const std::vector<int> stock = numbers(arguments[1]), matrix = numbers(arguments[2]);
    const int rate = std::atoi(arguments[3]);
    const int shortage = std::atoi(arguments[4]), excess = std::atoi(arguments[5]);
    int shops = 0;
    while (static_cast<std::size_t>(shops) * (shops + 2) < matrix.size()) ++shops;

    long long total = 0;
    std::vector<std::pair<int, int>> senders, receivers, arcs;
    std::vector<int> costs;
    for (std::size_t row = 0; row < stock.size();) {
        senders.clear(), receivers.clear(), arcs.clear(), costs.clear();
        int spare = 0;
        for (const int product = stock[row]; row < stock.size() && stock[row] == product; row += 4) {
            const int surplus = stock[row + 2] - stock[row + 3];
            if (surplus != 0) (surplus > 0 ? senders : receivers).push_back({stock[row + 1], surplus});
            spare += surplus;
        }

        // The senders, the receivers, and a reserve that takes what is over and gives what is short.
        const int first = senders.size(), reserve = first + receivers.size();
        for (int from = 0; from < first; ++from) {
            const int* distances = &matrix[shops + senders[from].first * (shops + 1) + 1];
            for (int to = first; to < reserve; ++to) {
                arcs.push_back({from, to});
                costs.push_back(rate * distances[receivers[to - first].first]);
            }
            arcs.push_back({from, reserve});
            costs.push_back(excess);
        }
        for (int to = first; to < reserve; ++to) {
            arcs.push_back({reserve, to});
            costs.push_back(shortage);
        }
        Graph graph;
        graph.build(reserve + 1, arcs.begin(), arcs.end());
        Graph::ArcMap<int> cost(graph);
        for (std::size_t arc = 0; arc < costs.size(); ++arc) cost[graph.arc(arc)] = costs[arc];
        Graph::NodeMap<int> supply(graph, -spare);
        for (int node = 0; node < reserve; ++node) {
            supply[graph.node(node)] = (node < first ? senders[node] : receivers[node - first]).second;
        }
        lemon::NetworkSimplex<Graph> simplex(graph);
        if (simplex.costMap(cost).supplyMap(supply).run() != simplex.OPTIMAL) return 1;
        total += simplex.totalCost<long long>();
    }
    std::printf("%lld\n", total);
}
