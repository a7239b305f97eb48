//! Which crate may use which.

use crate::workspace::{Dependency, ENGINE, Package};

const CLOCK: &str = "bluetick-clock";
const INPUT: &str = "bluetick-input";
const REPLAY: &str = "bluetick-replay";
const FILES: &str = "bluetick-files";
const TRANSPORT: &str = "bluetick-transport";
const ROLLBACK: &str = "bluetick-rollback";
const RENDER: &str = "bluetick-render";
const AUDIO: &str = "bluetick-audio";
const COLLISION: &str = "bluetick-collision";
const SCENE: &str = "bluetick-scene";
const PHYSICS: &str = "bluetick-physics";
const SYNC: &str = "bluetick-sync";
const TILES: &str = "bluetick-tiles";
const UI: &str = "bluetick-ui";
const INSPECTOR: &str = "bluetick-inspector";
const RIGS: &str = "bluetick-rigs";
pub const TOOLS: &str = "bluetick-tools";

/// Each crate, and the others of ours that it may use. A sample may use only [`ENGINE`], and any
/// test may use [`RIGS`].
const MAY_USE: &[(&str, &[&str])] = &[
    (CLOCK, &[]),
    (INPUT, &[FILES]),
    (REPLAY, &[INPUT]),
    (FILES, &[]),
    (TRANSPORT, &[]),
    (ROLLBACK, &[TRANSPORT]),
    (RENDER, &[FILES]),
    (AUDIO, &[FILES]),
    (COLLISION, &[]),
    (SCENE, &[CLOCK, INPUT, REPLAY, FILES, RENDER, AUDIO, COLLISION]),
    (SYNC, &[SCENE, CLOCK, INPUT, TRANSPORT]),
    (TILES, &[SCENE, CLOCK, FILES, RENDER, COLLISION]),
    (PHYSICS, &[SCENE, COLLISION]),
    (UI, &[SCENE, INPUT, RENDER, AUDIO]),
    (INSPECTOR, &[SCENE, INPUT, RENDER]),
    (
        ENGINE,
        &[
            CLOCK, INPUT, REPLAY, FILES, RENDER, AUDIO, COLLISION, SCENE, SYNC, TILES, PHYSICS, UI,
            TRANSPORT, ROLLBACK, INSPECTOR,
        ],
    ),
    ("bluetick-manual", &[ENGINE, AUDIO, INPUT]),
    ("bluetick-probe", &[ENGINE]),
    (RIGS, &[]),
    (TOOLS, &[FILES]),
    ("xtask", &[RIGS, TOOLS]),
];

/// Each crate that reaches the platform, and those of ours that may name it.
const PLATFORM: &[(&str, &[&str])] = &[
    ("winit", &[INPUT, ENGINE]),
    ("gilrs", &[INPUT]),
    ("wgpu", &[RENDER]),
    ("cpal", &[AUDIO]),
    ("renetcode", &[TRANSPORT]),
    ("matchbox_socket", &[TRANSPORT]),
];

/// A sentence for each rule that is broken.
pub fn faults(packages: &[Package]) -> Vec<String> {
    let mut faults = Vec::new();
    for package in packages {
        let name = &package.name;
        let allowed = if package.is_sample() { Some(&[ENGINE][..]) } else { find(MAY_USE, name) };
        let Some(allowed) = allowed else {
            faults.push(format!("{name} is not in the table in {}", file!()));
            continue;
        };
        for dependency in &package.dependencies {
            let fault = match packages.iter().find(|ours| ours.name == dependency.name) {
                Some(used) => inner_fault(package, allowed, dependency, used),
                None => outer_fault(name, dependency),
            };
            faults.extend(fault.map(|fault| format!("{name} {fault} {}", dependency.name)));
        }
    }
    faults
}

fn inner_fault(
    user: &Package,
    allowed: &[&str],
    dependency: &Dependency,
    used: &Package,
) -> Option<&'static str> {
    let is_ground_to_test_on = user.name == PHYSICS && used.name == TILES;
    if dependency.dev && (used.name == RIGS || used.name == user.name || is_ground_to_test_on) {
        return None;
    }
    if !allowed.contains(&used.name.as_str()) {
        return Some("may not use");
    }
    let plain = !dependency.dev && user.name != ENGINE && !user.is_sample();
    (plain && dependency.features.iter().any(|feature| reaches_platform(used, feature)))
        .then_some("may use only the plain parts of")
}

fn outer_fault(user: &str, dependency: &Dependency) -> Option<&'static str> {
    let owners = find(PLATFORM, &dependency.name).filter(|_| !dependency.dev)?;
    if !owners.contains(&user) {
        return Some("may not use");
    }
    (user != ENGINE && !dependency.optional).then_some("needs a feature for its use of")
}

fn reaches_platform(package: &Package, feature: &str) -> bool {
    package.features.get(feature).into_iter().flatten().any(|enabled| {
        let named = enabled.trim_start_matches("dep:").split('/').next().unwrap_or_default();
        find(PLATFORM, named).is_some() || reaches_platform(package, enabled)
    })
}

fn find(table: &[(&str, &'static [&'static str])], name: &str) -> Option<&'static [&'static str]> {
    table.iter().find(|(key, _)| *key == name).map(|(_, names)| *names)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn on(name: &str) -> Dependency {
        Dependency { name: name.into(), ..Dependency::default() }
    }

    /// The faults of a workspace whose only dependency is `user`'s.
    fn faults_when(user: &str, dependency: Dependency) -> Vec<String> {
        let named = |name: &str| Package { name: name.into(), ..Package::default() };
        let mut packages: Vec<_> = MAY_USE.iter().map(|(name, _)| named(name)).collect();
        packages.push(Package { folder: "samples/game".into(), ..named("game") });
        let render = packages.iter_mut().find(|package| package.name == RENDER).unwrap();
        for (feature, enabled) in [("default", "gpu"), ("gpu", "dep:wgpu"), ("many", "dep:rayon")] {
            render.features.insert(feature.into(), vec![enabled.into()]);
        }
        packages.iter_mut().find(|p| p.name == user).unwrap().dependencies.push(dependency);
        faults(&packages)
    }

    #[test]
    fn dependencies_point_down() {
        for (user, used) in [(REPLAY, INPUT), (SCENE, REPLAY), (ENGINE, SYNC), ("game", ENGINE)] {
            assert_eq!(faults_when(user, on(used)), [""; 0]);
        }
        for (user, used) in [
            (INPUT, REPLAY),
            (RENDER, CLOCK),
            (SCENE, SYNC),
            (SYNC, RENDER),
            ("game", SCENE),
            (RIGS, ENGINE),
            (AUDIO, RIGS),
            (ENGINE, "wgpu"),
            ("xtask", "cpal"),
        ] {
            assert_eq!(faults_when(user, on(used)), [format!("{user} may not use {used}")]);
        }
    }

    #[test]
    fn tests_may_use_the_rigs_and_the_platform_but_nothing_above() {
        let in_tests = |name| faults_when(RENDER, Dependency { dev: true, ..on(name) }).len();
        assert_eq!([RIGS, "winit", SCENE].map(in_tests), [0, 0, 1]);
    }

    #[test]
    fn the_platform_stays_behind_a_feature_that_only_the_engine_turns_on() {
        assert_eq!(faults_when(AUDIO, on("cpal")).len(), 1);
        assert_eq!(faults_when(AUDIO, Dependency { optional: true, ..on("cpal") }).len(), 0);
        let with = |feature: &str| Dependency { features: vec![feature.into()], ..on(RENDER) };
        assert_eq!(
            faults_when(SCENE, with("default")),
            ["bluetick-scene may use only the plain parts of bluetick-render"]
        );
        assert_eq!(faults_when(SCENE, with("many")).len(), 0);
        assert_eq!(faults_when(ENGINE, with("default")).len(), 0);
    }

    #[test]
    fn a_new_crate_needs_a_rule() {
        let faults = faults(&[Package { name: "bluetick-video".into(), ..Package::default() }]);
        assert!(faults[0].starts_with("bluetick-video is not in the table"));
    }
}
