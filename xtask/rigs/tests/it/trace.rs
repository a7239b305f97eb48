use std::fs;

use bluetick_rigs::{Frame, Synced, Trace};

fn read(text: &str) -> Trace {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("trace");
    assert_eq!(Trace::read(&path), Trace::default());
    fs::write(&path, text).unwrap();
    Trace::read(path)
}

#[test]
fn a_trace_is_read_up_to_its_last_whole_line() {
    let trace = read(
        r#"{"kind":"step","tick":0,"at_us":120,"pressed":["Space"],"released":[]}
{"kind":"frame","at_us":950,"alpha":0.4}
{"kind":"step","tick":1,"at_us":990,"pressed":[],"released":["Space"]}
{"kind":"sync","tick":1,"world":"ab"}
{"kind":"st"#,
    );
    assert_eq!((trace.presses("Space"), trace.releases("Space")), (vec![0], vec![1]));
    assert_eq!(trace.frames, [Frame { at_us: 950, alpha: 0.4, steps_before: 1 }]);
    assert_eq!(trace.syncs, [Synced { tick: 1, world: "ab".into() }]);
}

#[test]
#[should_panic = "bad line in the trace"]
fn a_missing_field_fails() {
    read("{\"kind\":\"frame\",\"at_us\":950}\n");
}
