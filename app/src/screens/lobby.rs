use crate::game::LobbyStatus;
use crate::{Context, Result, State};
use bluetick_scene::Frame;
use bluetick_ui::{Menu, Translate, Ui};

const PORT: u16 = 7777;

/// A screen from which to host or join a rollback match: `ctx.push(Lobby::new())`. The player comes
/// back to it afterwards, and is told there if the match was cut short.
///
/// A host binds the address that is typed or, with none, every network. The usual port is 7777. With
/// the `webrtc` feature the address can be a room, which is all that a page can use.
#[derive(Clone, Debug, Default)]
pub struct Lobby {
    ui: Ui,
    address: String,
    key: String,
}

impl Lobby {
    /// One with nothing typed.
    pub fn new() -> Self {
        Self::default()
    }

    /// Starts with an address typed.
    #[must_use]
    pub fn address(self, address: impl Into<String>) -> Self {
        Self { address: address.into(), ..self }
    }

    /// What is typed, with the usual port if it has none.
    fn full_address(&self) -> String {
        let typed = self.address.trim();
        match typed.rsplit(':').next().is_some_and(|port| port.parse::<u16>().is_ok()) {
            true => typed.into(),
            false if bluetick_transport::is_room(typed) => typed.into(),
            false if typed.is_empty() => format!("0.0.0.0:{PORT}"),
            false => format!("{typed}:{PORT}"),
        }
    }
}

fn form(menu: &mut Menu, ctx: &Context, address: &mut String, key: &mut String) -> Option<bool> {
    menu.text_field(ctx.phrase("ui-address").or("Address"), address, 100);
    menu.text_field(ctx.phrase("ui-key").or("Key"), key, 100);
    let hosts = menu.button(ctx.phrase("ui-host").or("Host"));
    let mut joins = false;
    menu.enabled(!address.trim().is_empty(), |menu| {
        joins = menu.button(ctx.phrase("ui-join").or("Join"))
    });
    (hosts || joins).then_some(hosts)
}

impl State for Lobby {
    fn init(&mut self, ctx: &mut Context) -> Result {
        ctx.ignore_held();
        ctx.leave_match();
        self.update(ctx)
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        let (status, title) = (ctx.lobby()?, ctx.phrase("ui-online").or("Play online"));
        let (mut menu, mut hosts) = (self.ui.menu(ctx, title), None);
        match &status {
            LobbyStatus::Joining => menu.label(ctx.phrase("ui-connecting").or("Connecting…")),
            LobbyStatus::Waiting { players, address, can_start } => {
                address.iter().for_each(|address| menu.label(address));
                menu.label(format_args!("{}: {players}", ctx.phrase("ui-players").or("Players")));
                match address {
                    Some(_) => menu.enabled(*can_start, |menu| {
                        if menu.button(ctx.phrase("ui-start").or("Start")) {
                            ctx.start_match();
                        }
                    }),
                    None => {
                        menu.label(ctx.phrase("ui-waiting").or("Waiting for the host to start"))
                    }
                }
            }
            LobbyStatus::Offline | LobbyStatus::Failed(_) => {
                if let LobbyStatus::Failed(why) = &status {
                    menu.label(why);
                }
                hosts = form(&mut menu, ctx, &mut self.address, &mut self.key);
            }
        }
        if menu.button(ctx.phrase("ui-back").or("Back")) || menu.cancelled() {
            ctx.leave_match();
            if matches!(status, LobbyStatus::Offline | LobbyStatus::Failed(_)) {
                ctx.pop();
            }
        }
        let key = Some(self.key.trim()).filter(|key| !key.is_empty());
        match hosts {
            Some(true) => ctx.host_match(&self.full_address(), key),
            Some(false) => ctx.join_match(&self.full_address(), key),
            None => {}
        }
        Ok(())
    }

    fn draw(&self, frame: &mut Frame) {
        self.ui.draw(frame);
    }

    fn covers_screen(&self) -> bool {
        false
    }

    fn save(&self) -> Option<Box<dyn State>> {
        Some(Box::new(self.clone()))
    }
}
