//! In a page, the command line is the query of its address: `?seed=7&headless`.

use super::command_line::{Flag, takes_value};
use std::ffi::OsString;

/// The arguments that a query's names and values stand for, and the names that are no flag's.
/// Those are no mistake: hosts and links add their own, as itch.io does `v`.
pub(crate) fn arguments_in_query(
    query: impl IntoIterator<Item = (String, String)>,
    declared: &[Flag],
) -> (Vec<OsString>, Vec<String>) {
    let (mut arguments, mut unknown) = (Vec::new(), Vec::new());
    for (name, value) in query {
        match (takes_value(&name, declared), value.as_str()) {
            (None, _) => unknown.push(name),
            (Some(false), "0" | "false") => {}
            (Some(false), "" | "1" | "true") => arguments.push(format!("--{name}").into()),
            _ => arguments.push(format!("--{name}={value}").into()),
        }
    }
    (arguments, unknown)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::config::Arguments;

    fn read(query: &[(&str, &str)]) -> (crate::Result<Arguments>, Vec<String>) {
        let declared = [Flag::with_value::<String>("name", "TEXT", ""), Flag::switch("seed", "")];
        let query = query.iter().map(|&(name, value)| (name.into(), value.into()));
        let (arguments, unknown) = arguments_in_query(query, &declared);
        (Arguments::parse(arguments, &declared), unknown)
    }

    #[test]
    fn a_value_stays_one_value_and_a_name_that_is_no_flag_is_passed_over() {
        let query = [("v", "17"), ("name", "--mute a=b"), ("ticks", "9"), ("seed", "true")];
        let (arguments, unknown) = read(&[&query[..], &[("headless", ""), ("mute", "0")]].concat());
        let Arguments { ticks, headless, mute, flags, .. } = arguments.unwrap();
        assert_eq!((ticks, headless, mute), (Some(9), true, false));
        assert_eq!([flags.get("name"), flags.get("seed")], [Some("--mute a=b"), Some("")]);
        assert_eq!(unknown, ["v"]);
    }

    #[test]
    fn a_bad_value_is_refused_as_on_the_command_line() {
        for (name, value) in [("ticks", "many"), ("ticks", ""), ("mute", "perhaps")] {
            let error = read(&[(name, value)]).0.unwrap_err();
            assert!(error.is_usage() && error.to_string().contains(name), "{error}");
        }
    }
}
