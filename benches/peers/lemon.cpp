// Solves a DIMACS minimum-cost flow file with LEMON and prints the least cost.
//
//     lemon simplex|scaling FILE [SECONDS]
//
// With SECONDS the run ends with status 3 once it has taken that long, so that the slower of the
// two algorithms need not be waited for.

#include <lemon/cost_scaling.h>
#include <lemon/network_simplex.h>
#include <lemon/smart_graph.h>
#include <sys/time.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <iostream>
#include <limits>
#include <string>

using Graph = lemon::SmartDigraph;

// 32-bit data is LEMON's default and its fastest setting; every benchmark instance fits it.
struct Problem {
    Graph graph;
    Graph::ArcMap<int> lower{graph}, upper{graph}, cost{graph};
    Graph::NodeMap<int> supply{graph};
};

// LEMON's own reader goes through iostreams, and would take longer than some solves.
class Reader {
public:
    explicit Reader(std::FILE* file) : file(file) {}

    void read(Problem& problem) {
        Graph& graph = problem.graph;
        for (int kind = next(); kind != EOF; kind = next()) {
            last = kind;
            if (kind == 'a') {
                const int from = number(), to = number();
                const int lower = number(), upper = number(), cost = number();
                const auto arc = graph.addArc(graph.nodeFromId(from - 1), graph.nodeFromId(to - 1));
                problem.lower[arc] = lower;
                problem.upper[arc] = upper >= lower ? upper : std::numeric_limits<int>::max();
                problem.cost[arc] = cost;
            } else if (kind == 'n') {
                const int node = number();
                problem.supply[graph.nodeFromId(node - 1)] = number();
            } else if (kind == 'p') {
                const int nodes = number(), arcs = number();
                graph.reserveNode(nodes);
                graph.reserveArc(arcs);
                for (int node = 0; node < nodes; ++node) problem.supply[graph.addNode()] = 0;
            }
            while (last != '\n' && last != EOF) last = next();
        }
    }

private:
    int next() {
        if (at == end) {
            at = buffer;
            end = buffer + std::fread(buffer, 1, sizeof buffer, file);
            if (at == end) return EOF;
        }
        return *at++;
    }

    int number() {
        int c = next(), value = 0;
        while (c != '-' && c != EOF && (c < '0' || c > '9')) c = next();
        const bool negative = c == '-';
        if (negative) c = next();
        for (; c >= '0' && c <= '9'; c = next()) value = value * 10 + (c - '0');
        last = c;
        return negative ? -value : value;
    }

    std::FILE* file;
    unsigned char buffer[1 << 16];
    unsigned char *at = buffer, *end = buffer;
    int last = 0;
};

template <typename Solver>
int solve(const Problem& problem) {
    Solver solver(problem.graph);
    solver.lowerMap(problem.lower).upperMap(problem.upper);
    solver.costMap(problem.cost).supplyMap(problem.supply);
    if (solver.run() != Solver::OPTIMAL) return 1;
    std::cout << solver.template totalCost<long long>() << '\n';
    return 0;
}

void give_up_after(double seconds) {
    std::signal(SIGALRM, [](int) { _exit(3); });
    const long long micros = static_cast<long long>(seconds * 1e6) + 1;
    itimerval timer{};
    timer.it_value.tv_sec = micros / 1000000;
    timer.it_value.tv_usec = micros % 1000000;
    setitimer(ITIMER_REAL, &timer, nullptr);
}

int main(int count, char** arguments) {
    const std::string algorithm = count > 2 ? arguments[1] : "";
    std::FILE* file = count > 2 ? std::fopen(arguments[2], "rb") : nullptr;
    if (!file || (algorithm != "simplex" && algorithm != "scaling")) {
        std::cerr << "usage: lemon simplex|scaling FILE [SECONDS]\n";
        return 2;
    }
    if (count > 3) give_up_after(std::atof(arguments[3]));

    Problem problem;
    Reader(file).read(problem);
    return algorithm == "simplex" ? solve<lemon::NetworkSimplex<Graph>>(problem)
                                  : solve<lemon::CostScaling<Graph>>(problem);
}
