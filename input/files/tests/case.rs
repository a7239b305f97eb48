//! Alone in its program, since it sets the logger.

use std::fs;
use std::sync::Mutex;

use bluetick_files::Source;

struct Warnings(Mutex<Vec<String>>);

impl log::Log for Warnings {
    fn enabled(&self, _: &log::Metadata) -> bool {
        true
    }

    fn log(&self, record: &log::Record) {
        self.0.lock().unwrap().push(record.args().to_string());
    }

    fn flush(&self) {}
}

#[test]
fn a_name_in_the_wrong_case_gets_one_warning_on_every_system() {
    static WARNINGS: Warnings = Warnings(Mutex::new(Vec::new()));
    log::set_logger(&WARNINGS).unwrap();
    log::set_max_level(log::LevelFilter::Warn);
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("Art")).unwrap();
    fs::write(folder.path().join("Art/Ship.PNG"), "").unwrap();

    let source = Source::at(folder.path().join("nowhere")).or(folder.path());
    for name in ["Art/Ship.PNG", "Art/boat.png", "art", r"art\ship.png", "art/ship.png"] {
        _ = source.find(name);
    }
    let warnings = WARNINGS.0.lock().unwrap();
    assert_eq!(warnings.len(), 1, "{warnings:?}");
    assert!(warnings[0].starts_with(r#"the asset "art/ship.png" is spelt "Art/Ship.PNG" in "#));
}
