//! A game, as its manifest describes it.

use std::fs;
use std::path::PathBuf;

use bluetick_files::Source;
use serde::Deserialize;
use serde_json::Value;

use crate::failure::{Context, Result, fail, misuse};
use crate::files::Files;
use crate::icon::Icon;
use crate::workspace::{ENGINE, Package, Workspace};

pub struct Game<'a> {
    pub workspace: &'a Workspace,
    pub package: &'a Package,
    /// Holds its manifest.
    pub folder: PathBuf,
    /// The name of its executable, with no extension.
    pub program: String,
    /// What players know it by. It may be any one line of text.
    pub name: String,
    /// Such as `com.example.pong`.
    pub identifier: String,
    pub icon: Icon,
}

/// The table `[package.metadata.bluetick]`.
#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table")]
struct Settings {
    name: Option<String>,
    icon: Option<PathBuf>,
    identifier: Option<String>,
}

impl<'a> Game<'a> {
    /// A game is a program of a package that depends on the engine.
    pub fn find(workspace: &'a Workspace, name: Option<&str>) -> Result<Self> {
        let uses_engine =
            |package: &&Package| package.dependencies.iter().any(|it| it.name == ENGINE && !it.dev);
        let games: Vec<_> = (workspace.packages.iter().filter(uses_engine))
            .flat_map(|package| package.programs.iter().map(move |it| (package, it.as_str())))
            .collect();
        let is_wanted = |(package, program): &&(&Package, &str)| match name {
            Some(name) => name == *program,
            None => package.default_run.as_deref().is_none_or(|default| default == *program),
        };
        let problem = match (&games.iter().filter(is_wanted).collect::<Vec<_>>()[..], name) {
            (&[(package, program)], _) => return Self::read(workspace, package, program),
            _ if games.is_empty() => return fail(format!("no program here depends on {ENGINE}")),
            ([], Some(name)) => format!("there is no game `{name}`"),
            _ => "name the game".into(),
        };
        let names: Vec<_> = games.iter().map(|(_, program)| *program).collect();
        misuse(format!("{problem}; there are {}", names.join(", ")))
    }

    fn read(workspace: &'a Workspace, package: &'a Package, program: &str) -> Result<Self> {
        let folder = workspace.root.join(&package.folder);
        let manifest = folder.join("Cargo.toml");
        let reading = format!("use [package.metadata.{ENGINE}] in {}", manifest.display());
        let settings = Settings::read(&package.metadata[ENGINE]).cannot(reading)?;
        let icon = match settings.icon {
            Some(path) => Icon::load(&folder.join(bluetick_files::normalize(path)))?,
            None => Icon::default(),
        };
        let usual_identifier = || format!("games.{ENGINE}.{}", program.replace('_', "-"));
        Ok(Self {
            name: settings.name.unwrap_or_else(|| program.into()),
            identifier: settings.identifier.unwrap_or_else(usual_identifier),
            program: program.into(),
            workspace,
            package,
            folder,
            icon,
        })
    }

    /// The argument that makes cargo turn on a feature of the engine's.
    pub fn engine_feature(&self, feature: &str) -> String {
        let engine = self.package.dependencies.iter().find(|it| it.name == ENGINE && !it.dev);
        format!(
            "--features={}/{feature}",
            engine.and_then(|it| it.rename.as_deref()).unwrap_or(ENGINE)
        )
    }

    pub fn assets_folder(&self) -> PathBuf {
        self.folder.join("assets")
    }

    /// By their names as assets, without what git and file managers leave in a folder.
    pub fn assets(&self) -> Result<Files> {
        let is_litter = |part: &str| {
            part.starts_with(".git") || [".DS_Store", "Thumbs.db", "desktop.ini"].contains(&part)
        };
        let (folder, mut files) = (self.assets_folder(), Files::default());
        for name in Source::at(&folder).names() {
            if !name.split('/').any(is_litter) {
                let path = folder.join(&name);
                files.add(name, fs::read(&path).cannot(format_args!("read {}", path.display()))?);
            }
        }
        Ok(files)
    }
}

impl Settings {
    fn read(table: &Value) -> std::result::Result<Self, String> {
        let mut entries = table.as_object().into_iter().flatten();
        if let Some((key, _)) = entries.find(|(_, value)| !value.is_string()) {
            return Err(format!("`{key}` must be text in quotes"));
        }
        let settings = Option::<Self>::deserialize(table).map_err(|why| why.to_string())?;
        let settings = settings.unwrap_or_default();
        let is_line = |name: &String| !name.trim().is_empty() && !name.contains(char::is_control);
        if !settings.name.iter().all(is_line) {
            return Err("`name` must be one line, and not blank".into());
        }
        let is_part = |part: &str| {
            !part.is_empty() && part.chars().all(|it| it.is_ascii_alphanumeric() || it == '-')
        };
        if !settings.identifier.iter().flat_map(|it| it.split('.')).all(is_part) {
            return Err("`identifier` must be like com.example.my-game".into());
        }
        Ok(settings)
    }
}
