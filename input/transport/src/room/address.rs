//! The addresses of a room and of the servers that help to cross routers. They are checked here
//! because matchbox panics on some that are wrong.

use crate::{TransportError, is_room, key};
use matchbox_socket::RtcIceServerConfig;

/// The STUN and TURN servers that let machines behind routers reach each other. There are none
/// unless a game names them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct IceServers {
    urls: Vec<String>,
    login: Option<(String, String)>,
}

impl IceServers {
    /// Each is `stun:HOST:PORT` or `turn:HOST:PORT`, or `stuns:` or `turns:` through TLS.
    pub fn new(urls: impl IntoIterator<Item: Into<String>>) -> Self {
        Self { urls: urls.into_iter().map(Into::into).collect(), login: None }
    }

    /// What the TURN servers require. Any player can read it.
    pub fn login(self, user: impl Into<String>, password: impl Into<String>) -> Self {
        Self { login: Some((user.into(), password.into())), ..self }
    }

    pub(super) fn checked(&self) -> Result<RtcIceServerConfig, TransportError> {
        for url in &self.urls {
            match url.split_once(':').filter(|(_, rest)| is_host(rest.split('?').next())) {
                Some(("turn" | "turns", _)) if self.login.is_none() => {
                    return Err(bad(url, "a TURN server needs a login"));
                }
                Some(("stun" | "stuns" | "turn" | "turns", _)) => {}
                _ => return Err(bad(url, "write it as stun:HOST:PORT or turn:HOST:PORT")),
            }
        }
        let (username, credential) = self.login.clone().unzip();
        Ok(RtcIceServerConfig { urls: self.urls.clone(), username, credential })
    }
}

fn is_host(text: Option<&str>) -> bool {
    let is_allowed = |it: char| it.is_ascii_alphanumeric() || "-._:[]".contains(it);
    text.is_some_and(|text| !text.is_empty() && text.chars().all(is_allowed))
}

fn bad(address: &str, cause: &str) -> TransportError {
    TransportError::Address { address: address.into(), cause: cause.into() }
}

/// What to ask the signalling server for. Its query, such as matchbox's `?next=2`, is kept.
pub(super) fn url(address: &str, key: Option<&str>) -> Result<String, TransportError> {
    let typed = address.trim();
    let (path, query) = typed.split_at(typed.find('?').unwrap_or(typed.len()));
    let parts = path.split_once("://").filter(|_| is_room(path)).and_then(|(scheme, rest)| {
        let (server, room) = rest.trim_end_matches('/').split_once('/')?;
        is_host(Some(server)).then_some((scheme.to_ascii_lowercase(), server, room))
    });
    let Some((scheme, server, room)) = parts else {
        return Err(bad(address, "write a room as ws://SERVER:PORT/NAME"));
    };
    if !room.chars().all(|it| it.is_ascii_alphanumeric() || "-_./".contains(it)) {
        return Err(bad(address, "a room's name can have only a to z, digits, - and _"));
    }
    let digest = u128::from_be_bytes(key::digest("room", key)?.as_chunks().0[0]);
    let suffix = key.map_or(String::new(), |_| format!("-{digest:032x}"));
    Ok(format!("{scheme}://{server}/{room}{suffix}{query}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_room_as_people_type_it_is_the_same_room() {
        for typed in ["ws://a.test:3536/den", " WS://a.test:3536/den/\n"] {
            assert_eq!(url(typed, None).unwrap(), "ws://a.test:3536/den");
        }
        for typed in ["ws://a.test", "ws://a.test/", "http://a.test/den", "ws:///den", "ws://a/b c"]
        {
            assert!(url(typed, None).unwrap_err().to_string().contains("room"), "{typed}");
        }
    }

    #[test]
    fn a_key_leads_to_another_room_and_is_not_shown() {
        let with = |key| url("wss://a.test/den?next=2", Some(key)).unwrap();
        assert_eq!(with("secret"), with("\u{feff}secret\r\n"));
        assert_ne!(with("secret"), with("other"));
        assert!(with("secret").ends_with("?next=2") && !with("secret").contains("secret"));
        assert!(matches!(url("ws://a/b", Some(" ")), Err(TransportError::EmptyKey)));
    }

    #[test]
    fn no_server_is_named_unless_the_game_names_it() {
        assert!(IceServers::default().checked().unwrap().urls.is_empty());
        let turn = IceServers::new(["stun:a.test:3478", "turn:a.test:3478?transport=udp"]);
        assert!(turn.checked().unwrap_err().to_string().contains("needs a login"));
        assert_eq!(turn.login("me", "word").checked().unwrap().urls.len(), 2);
        for url in ["a.test:3478", "stun://a.test", "stun:"] {
            assert!(IceServers::new([url]).checked().is_err(), "{url}");
        }
    }
}
