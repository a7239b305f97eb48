use std::fs;

use bluetick_input::{Binding, BindingTable, Bindings, Key, MouseButton, PadButton};

use crate::Act;

pub const TEXT: &str = "\
[player 0]
Move = WASD, axis2(J, L, I, K)
Turn = axis(Q, E)
Fire = Space, MouseLeft
OpenMap =

[player 1]
Move = LeftStick
Turn =
Fire = amount(PadRightTrigger)
OpenMap = PadSelect
";

fn bindings() -> Bindings<Act> {
    Bindings::new()
        .bind(Act::Move, Binding::WASD)
        .bind(Act::Move, Binding::axis2(Key::J, Key::L, Key::I, Key::K))
        .bind_for(1, Act::OpenMap, PadButton::Select)
        .bind(Act::Fire, Key::Space)
        .bind(Act::Fire, MouseButton::Left)
        .bind(Act::Turn, Binding::axis(Key::Q, Key::E))
        .bind_for(1, Act::Move, Binding::LEFT_STICK)
        .bind_for(1, Act::Fire, Binding::amount(PadButton::RightTrigger))
}

#[test]
fn a_saved_file_is_readable_and_loads_back() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("keys.ini");
    fs::write(&path, "an older and longer file\n".repeat(50)).unwrap();
    bindings().save(&path).unwrap();
    assert_eq!(fs::read_to_string(&path).unwrap(), TEXT);
    assert_eq!(Bindings::load(&path).unwrap(), bindings());
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn defaults_stay_where_a_file_says_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("keys.ini");
    assert_eq!(bindings().load_over(&path).unwrap(), bindings());

    fs::write(&path, "Fire = F\nTurn =\nFire = G").unwrap();
    let mut expected = bindings();
    expected.clear(0, Act::Fire);
    expected.clear(0, Act::Turn);
    let expected = expected.bind(Act::Fire, Key::F).bind(Act::Fire, Key::G);
    assert_eq!(bindings().load_over(&path).unwrap(), expected);
}

#[test]
fn a_save_that_fails_names_the_file_and_leaves_nothing_behind() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a folder");
    fs::create_dir(&path).unwrap();
    assert!(bindings().save(&path).unwrap_err().to_string().contains("a folder: "));
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn a_file_as_people_type_it_reads_the_same() {
    let typed = "\u{feff}# mine\r\n; keys\r\n move=wasd ,AXIS2 ( j,l , i,k ),\r\n\r\n\
        TURN\t=\taxis(q,e) # lean\r\nfire: \"space\"\r\nFire = mouse left ; shoot\r\n[ Player1 ] ; Ada\r\n\
        open_map = pad-select\r\nMove = Left Stick\r\nFire = Amount(PadRightTrigger)";
    assert_eq!(Bindings::parse(typed).unwrap(), bindings());
}

#[test]
fn errors_name_the_file_the_line_and_the_word() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("keys.ini");
    let prefix = format!("{}: ", path.display());
    assert!(Bindings::<Act>::load(&path).unwrap_err().to_string().starts_with(&prefix));
    for (line, ending) in [
        ("Jump = Space", r#"an action (Move, Turn, Fire, OpenMap), found "Jump""#),
        ("Fire = Space, Spcae", r#"MouseLeft or PadSouth, found "Spcae""#),
        ("Fire Space", r#"ACTION = BINDINGS, or [player N], found "Fire Space""#),
        ("Turn = axis(Q)", r#"found "axis(Q)""#),
        ("Turn = axis(Q, E", r#"found "axis(Q, E""#),
        ("Fire = ,", r#"found ",""#),
        ("Fire = ;", r#"found ";""#),
        ("[player 32]", r#"a player from 0 to 31, found "32""#),
        ("[keys]", r#"a heading such as [player 0], found "[keys]""#),
    ] {
        fs::write(&path, format!("# keys\n\n{line}\n")).unwrap();
        let message = Bindings::<Act>::load(&path).unwrap_err().to_string();
        assert!(message.starts_with(&format!("{prefix}line 3: expected ")), "{message}");
        assert!(message.ends_with(ending), "{message}");
    }
}

#[test]
fn serde_keeps_bindings_by_name() {
    let json = serde_json::to_string(&bindings()).unwrap();
    assert!(json.starts_with(r#"[{"Fire":["Space","MouseLeft"],"Move":["WASD","axis2("#), "{json}");
    assert_eq!(serde_json::from_str::<Bindings<Act>>(&json).unwrap(), bindings());
    let bytes = postcard::to_allocvec(&bindings()).unwrap();
    assert_eq!(postcard::from_bytes::<Bindings<Act>>(&bytes).unwrap(), bindings());

    for (json, word) in [(r#"[{"Jump":[]}]"#, "Jump"), (r#"[{"Fire":["Spcae"]}]"#, "Spcae")] {
        let error = serde_json::from_str::<Bindings<Act>>(json).unwrap_err();
        assert!(error.to_string().contains(word), "{error}");
    }
}

#[test]
fn a_table_gets_its_type_back() {
    assert_eq!(Bindings::try_from(&BindingTable::from(bindings())).unwrap(), bindings());
}
