//! HUDs, settings and translations in a match.

use super::*;
use bluetick::render::AssetFolder;
use bluetick::ui::{Pause, Settings, Ui};
use std::path::PathBuf;

#[derive(Clone, Default)]
struct Arena {
    folder: PathBuf,
    ui: Ui,
    has_button: bool,
}

impl State for Arena {
    fn init(&mut self, ctx: &mut Context) -> Result {
        ctx.assets_mut().set_folder(AssetFolder::at(&self.folder));
        let keys = Bindings::new().bind(Act::Fire, Key::Space);
        Settings::new().bindings(keys).translations("lang", "en").load(ctx)
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        Pause::open_if_asked(ctx);
        let mut hud = self.ui.hud(ctx);
        hud.label(ctx.phrase("score"));
        if self.has_button && ctx.input().player(0).held(Act::Fire) {
            hud.button("Buy");
        }
        Ok(())
    }

    fn draw(&self, frame: &mut Frame) {
        self.ui.draw(frame);
        if frame.is_top() {
            frame.text("On top", Vec2::ZERO, 9.0, Color::WHITE);
        }
    }

    fn save(&self) -> Option<Box<dyn State>> {
        Some(Box::new(self.clone()))
    }
}

fn start(has_button: bool) -> (Peers, tempfile::TempDir) {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("lang")).unwrap();
    for (file, name, word) in [("en", "English", "Score"), ("de", "Deutsch", "Punkte")] {
        let text = format!("language-name = {name}\nscore = {word}\n");
        std::fs::write(folder.path().join(format!("lang/{file}.ftl")), text).unwrap();
    }
    let arena = Arena { folder: folder.path().into(), has_button, ..Arena::default() };
    (Peers::start(2, slow(), app(), || arena.clone()).unwrap(), folder)
}

#[test]
fn a_hud_is_in_each_players_language_through_every_rollback() {
    let (mut peers, _folder) = start(false);
    assert!(peers.step(60)[1].shows("Score") && peers[1].shows("On top"));
    peers[1].tap(Key::Escape);
    peers.step(5)[1].click("Options");
    peers.step(5)[1].click("English");
    for _ in 0..30 {
        peers[0].tap(Key::Space);
        assert!(peers.step(3)[1].shows("Punkte") && peers[0].shows("Score"));
    }
    assert!(!peers[1].shows("On top") && peers[0].shows("On top"));
}

#[test]
fn a_widget_that_takes_input_is_refused_in_the_match_itself() {
    let (mut peers, _folder) = start(true);
    peers.step(60)[0].press(Key::Space);
    let error = peers.try_step(120).failure(0).unwrap().to_string();
    assert!(error.contains("open menus with push_local_if"), "{error}");
}
