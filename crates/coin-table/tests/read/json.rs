use coin_table::{Source, grid::Top};

use crate::{cells, refused};

fn collection(more: &str, features: &[(&str, &str)]) -> String {
    let feature = |(fields, geometry): &(&str, &str)| {
        format!(r#"{{"type":"Feature",{fields},"geometry":{geometry}}}"#)
    };
    let features: Vec<_> = features.iter().map(feature).collect();
    format!(r#"{{"type":"FeatureCollection",{more}"features":[{}]}}"#, features.join(","))
}

#[test]
fn points_are_rows_of_their_properties() {
    let system = |code| {
        format!(r#""crs":{{"type":"name","properties":{{"name":"urn:ogc:def:crs:{code}"}}}},"#)
    };
    let features = [
        (
            r#""id":7,"properties":{"count":6,"Lat":1}"#,
            r#"{"type":"Point","coordinates":[-3.7,40.42,650]}"#,
        ),
        (
            r#""id":8,"properties":{"id":"B","count":0}"#,
            r#"{"type":"MultiPoint","coordinates":[[2,41]]}"#,
        ),
        (r#""properties":null"#, "null"),
    ];
    let read = |text: String| cells(Source::bytes("map", &text));
    for more in [String::new(), system("OGC:1.3:CRS84"), system("EPSG::4326")] {
        let rows = read(collection(&more, &features)).unwrap();
        assert_eq!(rows, "id,count,lon,lat / 7,6,-3.7,40.42 / B,0,2,41");
    }
    refused(read(collection(&system("EPSG::3857"), &features)), "EPSG::3857");
    let lone = |geometry| read(collection("", &[(features[0].0, geometry)]));
    refused(lone(r#"{"type":"Polygon","coordinates":[[[0,0]]]}"#), "feature 1 is a \"Polygon\"");
    refused(lone(r#"{"type":"Point","coordinates":[440000,4474000]}"#), "WGS 84");
}

#[test]
fn a_named_list_of_lists_is_a_matrix() {
    let corner = |source: Source| {
        source.document(|document| {
            let top = Top::find(&document)?;
            assert!(top.whole.records.is_json_lists());
            Ok([top.first[1].text.to_string(), top.below[0][0].text.to_string()])
        })
    };
    let osrm = r#"{"code":"Ok","sources":[{"name":""}],"destinations":[{"name":""}],
        "durations":[[0,61.5],[null,0]],"distances":[[0,700],[3,0]]}"#;
    let picked = |name| corner(Source::bytes("t", osrm).with_sheet(name));
    assert_eq!(picked("durations").unwrap(), ["61.5", ""]);
    assert_eq!(picked("distances").unwrap(), ["700", "3"]);
    refused(picked("times"), "called \"times\"");
    refused(corner(Source::bytes("t", osrm)), "\"durations\", \"distances\"");
    assert_eq!(corner(Source::bytes("t", r#"{"a":{"costs":[[0,1],[2,0]]}}"#)).unwrap(), ["1", "2"]);
    let beside = r#"{"box":[[0,0]],"data":{"seats":[{"count":4}]}}"#;
    assert_eq!(cells(Source::bytes("t", beside)).unwrap(), "count / 4");
}
