//! A form that logs and stores what is typed in it, for the tests in a window and in a page.

use bluetick::StoreFailed;
use bluetick::prelude::*;
use bluetick::ui::Ui;
use log::warn;

fn main() -> ExitCode {
    App::new("Menu probe").size(640, 480).command_line().run(Form::default)
}

#[derive(Default)]
struct Form {
    ui: Ui,
    name: String,
}

impl State for Form {
    fn init(&mut self, ctx: &mut Context) -> Result {
        match ctx.load("name") {
            Ok(name) => self.name = name.unwrap_or_default(),
            Err(error) => warn!("not loaded: {error}"),
        }
        let (languages, slots) = (ctx.system_languages(), ctx.slots().unwrap_or_default());
        warn!("started with {:?} in {slots:?}, for {languages:?}", self.name);
        Ok(())
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        let mut menu = self.ui.menu(ctx, "");
        if menu.text_field("Name", &mut self.name, 40) {
            warn!("typed {:?}", self.name);
        }
        if menu.button("Save") {
            ctx.store("name", &self.name)?;
            warn!("stored");
        }
        if menu.cancelled() {
            ctx.quit();
        }
        if ctx.tick().count() == 2 {
            warn!("ready");
        }
        Ok(())
    }

    fn on_event(&mut self, _: &mut Context, event: Event) -> Result {
        event.get::<StoreFailed>().inspect(|failure| warn!("told: {}", failure.message));
        Ok(())
    }

    fn draw(&self, frame: &mut Frame) {
        self.ui.draw(frame);
    }
}
