use bluetick::{prelude::*, ui};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Act {
    Move,
    Fire,
}

impl Action for Act {
    const ALL: &[Self] = &[Self::Move, Self::Fire];
}

#[derive(Clone, Default)]
pub struct Title(ui::Ui);

impl State for Title {
    fn init(&mut self, ctx: &mut Context) -> Result {
        let best: u32 = ctx.load("best")?.unwrap_or_default();
        ctx.set_data(crate::Best(best));
        let keys = Bindings::new().bind_all(Act::Move, [Binding::ARROWS, Binding::LEFT_STICK]);
        let keys = keys.bind(Act::Fire, Key::Space).bind(Act::Fire, PadButton::South);
        ui::Settings::new().bindings(keys).load(ctx)
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        let mut menu = self.0.menu(ctx, crate::TITLE);
        menu.label(format_args!("Best: {}", ctx.data::<crate::Best>().0));
        menu.button("Play").then(|| ctx.push(crate::Play::default()));
        menu.button("Options").then(|| ctx.push(ui::Options::new()));
        Ok(())
    }

    fn draw(&self, frame: &mut Frame) {
        self.0.draw(frame);
    }

    fn save(&self) -> Option<Box<dyn State>> {
        Some(Box::new(self.clone()))
    }
}
