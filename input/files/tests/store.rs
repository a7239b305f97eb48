//! The store on a real disk, which is damaged, fills up, and has its writer killed.

use bluetick_files::{Save, Store, StoreError, folder_name};
use std::fs;
use std::path::Path;

fn write(store: &Store, value: &[u64]) -> Result<(), StoreError> {
    store.write("slot", Some(Save::of(&value.to_vec(), 1).unwrap()), drop);
    store.wait()
}

/// The value, and whether it is the one before a damaged one.
fn read(folder: &Path) -> (Vec<u64>, bool) {
    let loaded = Store::at(folder).read("slot").unwrap().unwrap();
    (loaded.save.value().unwrap(), loaded.damage.is_some())
}

#[test]
fn a_damaged_save_gives_the_one_before_and_is_kept() {
    let folder = tempfile::tempdir().unwrap();
    let (store, file) = (Store::at(folder.path()), folder.path().join("slot.json"));
    [1, 2, 2].into_iter().for_each(|it| write(&store, &[it]).unwrap());
    let whole = fs::read(&file).unwrap();
    for cut in 0..whole.len() - 1 {
        fs::write(&file, &whole[..cut]).unwrap();
        assert_eq!(read(folder.path()), (vec![1], true));
    }
    for (count, damaged) in [(1, vec![0; whole.len()]), (2, whole[..9].to_vec())] {
        fs::write(&file, &damaged).unwrap();
        assert_eq!(read(folder.path()), (vec![1], true));
        write(&store, &[3]).unwrap();
        assert_eq!(read(folder.path()), (vec![3], false));
        assert_eq!(
            fs::read(file.with_extension(format!("json.damaged-{count}"))).unwrap(),
            damaged
        );
    }
    assert_eq!(store.names().unwrap(), ["slot"]);

    fs::write(&file, "{").unwrap();
    fs::remove_file(file.with_extension("json.bak")).unwrap();
    let error = store.read("slot").unwrap_err().to_string();
    assert!(error.contains("slot.json") && error.contains("line 1"), "{error}");
}

#[test]
fn deleting_leaves_nothing_to_come_back() {
    let folder = tempfile::tempdir().unwrap();
    let store = Store::at(folder.path());
    (0..200).for_each(|it| store.write("slot", Some(Save::of(&it, 1).unwrap()), drop));
    assert_eq!(store.read("slot").unwrap().unwrap().save.value(), Ok(199));
    store.write("slot", None, drop);
    assert_eq!((store.read("slot"), store.names()), (Ok(None), Ok(vec![])));
    drop(store);
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}

#[test]
fn a_save_reads_the_same_however_an_editor_saved_it() {
    let value = ("Zoë".to_owned(), 0.1 + 0.2, u64::MAX);
    let windows = format!(
        "\u{feff}{}\r\n",
        Save::of(&value, 1).unwrap().as_str().replace('\n', "\r\n").replace("  ", "\t")
    );
    for bytes in [windows.encode_utf16().flat_map(u16::to_le_bytes).collect(), windows.into_bytes()]
    {
        assert_eq!(Save::parse(&bytes).unwrap().value::<(String, f64, u64)>().unwrap(), value);
    }
    let newer = Save::parse(br#"{"format": 2, "version": 1, "data": 1}"#).unwrap();
    assert!(newer.value::<u8>().unwrap_err().to_string().contains("format 2"));
}

#[test]
fn any_name_of_a_game_is_one_folder() {
    for (game, folder) in
        [("../Bob's: 2", "Bob-s-2"), ("..", "game"), ("ゲーム", "ゲーム"), ("Con", "Con-game")]
    {
        assert_eq!(folder_name(game), folder);
    }
}

#[cfg(target_os = "linux")]
mod faults {
    use super::*;
    use bluetick_rigs::{Process, child};
    use std::process::Command;

    fn folder() -> std::path::PathBuf {
        std::env::var_os("SAVES").unwrap().into()
    }

    #[test]
    fn a_kill_at_any_moment_leaves_the_old_save_or_the_new() {
        let mut command = child(|| {
            let store = Store::at(folder());
            for count in 1.. {
                write(&store, &[count; 3000]).unwrap();
                println!("wrote {count}.");
            }
        });
        let folder = tempfile::tempdir().unwrap();
        for round in 0..60 {
            let mut writer = Process::spawn(command.env("SAVES", folder.path()));
            writer.wait_for_line("wrote 2.");
            std::thread::sleep(std::time::Duration::from_micros(137 * round));
            writer.kill();
            writer.wait();
            let (told, (value, is_damaged)) =
                (writer.stdout().matches("wrote").count() as u64, read(folder.path()));
            assert!(
                !is_damaged && [[told; 3000], [told + 1; 3000]].iter().any(|it| value == it),
                "{told} {}",
                value[0]
            );
            assert!(Save::parse(&fs::read(folder.path().join("slot.json.bak")).unwrap()).is_ok());
        }
    }

    #[test]
    #[ignore = "needs a mount namespace"]
    fn a_full_disk_leaves_the_old_save() {
        let inner = child(|| {
            let (folder, mut outcomes) = (folder(), Vec::new());
            // Each leaves room for more of the write: none, a part of the copy, a part of the new one, all.
            for room in (0..20).map(|pages| pages * 4096) {
                let (store, filler) = (Store::at(folder.join("saves")), folder.join("filler"));
                _ = fs::remove_dir_all(folder.join("saves"));
                write(&store, &[1; 3000]).unwrap();
                assert!(fs::write(&filler, vec![0; 1 << 20]).is_err());
                let file = fs::File::options().write(true).open(&filler).unwrap();
                file.set_len(file.metadata().unwrap().len() - room).unwrap();

                let outcome = write(&store, &[2; 3000])
                    .map_err(|error| assert!(error.to_string().contains("No space"), "{error}"));
                assert_eq!(
                    read(&folder.join("saves")),
                    (vec![if outcome.is_ok() { 2 } else { 1 }; 3000], false)
                );
                outcomes.push(outcome.is_ok());
                file.set_len(0).unwrap();
            }
            assert!(outcomes.is_sorted() && !outcomes[8] && outcomes[19], "{outcomes:?}");
        });
        let (folder, mut command) = (tempfile::tempdir().unwrap(), Command::new("unshare"));
        let script = r#"mount -t tmpfs -o size=256k none "$SAVES" && exec "$@""#;
        command
            .args(["--map-root-user", "--mount", "sh", "-c", script, "sh"])
            .arg(inner.get_program())
            .args(inner.get_args());
        command.envs(inner.get_envs().filter_map(|(name, value)| Some((name, value?))));
        Process::spawn(command.env("SAVES", folder.path())).succeed();
    }
}
