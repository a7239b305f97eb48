//! Translation, from Fluent files.

use bluetick_render::{Assets, RenderError};
use bluetick_scene::{Draw, Frame, Services};
use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource, FluentValue};
use fluent_langneg::{NegotiationStrategy, negotiate_languages};
use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;
use unic_langid::{CharacterDirection, LanguageIdentifier};

/// Why translations cannot be loaded.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum TranslationError {
    /// A file cannot be read.
    #[error(transparent)]
    Read(#[from] RenderError),
    /// A file's name or contents are wrong.
    #[error("cannot load the translation {file}: {cause}")]
    #[non_exhaustive]
    Bad {
        /// Its name in the asset folder.
        file: String,
        /// What is wrong, with the line if there is one.
        cause: String,
    },
}

/// A game's texts in each language, and the language in use. It is cheap to clone, and is kept as
/// game-wide data.
#[derive(Clone)]
pub struct Translations {
    /// By tag.
    languages: Arc<[Language]>,
    fallback: usize,
    /// The languages that are looked in, in turn.
    chain: Arc<[usize]>,
}

struct Language {
    id: LanguageIdentifier,
    tag: String,
    name: String,
    bundle: FluentBundle<FluentResource>,
}

impl Translations {
    /// Loads each `TAG.ftl` and `TAG/*.ftl` in a folder of the assets, where a tag is such as `de` or
    /// `pt-BR`. `fallback` is the language of whatever another lacks, and is the one in use at first.
    pub fn load(
        assets: &mut Assets,
        folder: &str,
        fallback: &str,
    ) -> Result<Self, TranslationError> {
        let (mut bundles, folder) = (BTreeMap::new(), folder.replace('\\', "/"));
        let prefix = format!("{}/", folder.trim_start_matches("./").trim_end_matches('/'));
        for file in assets.folder().names() {
            let Some(inner) =
                file.strip_prefix(&prefix).filter(|it| it.to_lowercase().ends_with(".ftl"))
            else {
                continue;
            };
            if inner.split('/').any(|part| part.starts_with('.')) {
                continue;
            }
            let bad = |cause: String| TranslationError::Bad { file: file.clone(), cause };
            let tag = inner[..inner.len() - 4].split('/').next().unwrap_or_default();
            let id = parse_tag(tag).ok_or_else(|| {
                bad(format!("{tag:?} is not a language's tag, such as de or pt-BR"))
            })?;
            let resource = FluentResource::try_new(assets.load_text(&file)?).map_err(
                |(resource, errors)| {
                    let before = &resource.source().as_bytes()
                        [..errors[0].pos.start.min(resource.source().len())];
                    bad(format!(
                        "line {}: {}",
                        before.iter().filter(|&&it| it == b'\n').count() + 1,
                        errors[0]
                    ))
                },
            )?;
            let bundle = bundles.entry(id.to_string()).or_insert_with(|| new_bundle(id));
            bundle.add_resource(resource).map_err(|errors| bad(errors[0].to_string()))?;
        }
        let language = |(tag, bundle): (String, FluentBundle<FluentResource>)| {
            let name = bundle.get_message("language-name").and_then(|it| it.value());
            let name = name
                .map_or(tag.clone(), |it| bundle.format_pattern(it, None, &mut Vec::new()).into());
            Language { id: bundle.locales[0].clone(), tag, name, bundle }
        };
        let languages: Arc<[_]> = bundles.into_iter().map(language).collect();
        let absent = || TranslationError::Bad {
            file: format!("{prefix}{fallback}.ftl"),
            cause: "it is not in the asset folder".into(),
        };
        let fallback = languages
            .iter()
            .position(|it| Some(&it.id) == parse_tag(fallback).as_ref())
            .ok_or_else(absent)?;
        Ok(Self { languages, fallback, chain: [fallback].into() })
    }

    /// Uses the languages that best fit some tags, the most wanted first. `de-AT` finds `de`.
    pub fn choose(&mut self, wanted: impl IntoIterator<Item: AsRef<str>>) {
        let wanted: Vec<_> = wanted.into_iter().filter_map(|tag| parse_tag(tag.as_ref())).collect();
        let offered: Vec<_> = self.languages.iter().map(|it| it.id.clone()).collect();
        let found = negotiate_languages(
            &wanted,
            &offered,
            Some(&offered[self.fallback]),
            NegotiationStrategy::Filtering,
        );
        self.chain =
            found.into_iter().filter_map(|id| offered.iter().position(|it| it == id)).collect();
    }

    /// The tag of the language in use.
    pub fn language(&self) -> &str {
        &self.languages[self.chain[0]].tag
    }

    /// Each language's tag, and its message `language-name`.
    pub fn languages(&self) -> impl Iterator<Item = (&str, &str)> + Clone {
        self.languages.iter().map(|it| (&*it.tag, &*it.name))
    }

    /// Whether the language in use is written from right to left. Menus are then mirrored.
    pub fn is_right_to_left(&self) -> bool {
        self.languages[self.chain[0]].id.character_direction() == CharacterDirection::RTL
    }

    /// The message of this name.
    pub fn phrase<'a>(&self, id: &'a str) -> Phrase<'a> {
        Phrase::new(Some(self.clone()), id)
    }
}

/// A system's may be such as `de_AT.UTF-8`.
fn parse_tag(tag: &str) -> Option<LanguageIdentifier> {
    let id: LanguageIdentifier = tag.split(['.', '@']).next()?.parse().ok()?;
    // Longer ones are allowed but name no language, so a file such as german.ftl would never be chosen.
    (id.language.as_str().len() <= 3).then_some(id)
}

fn new_bundle(id: LanguageIdentifier) -> FluentBundle<FluentResource> {
    let is_backwards = id.character_direction() == CharacterDirection::RTL;
    let mut bundle = FluentBundle::new_concurrent(vec![id]);
    // The marks keep a Latin name or a number from reordering the words round it.
    bundle.set_use_isolating(is_backwards);
    _ = bundle.add_builtins();
    bundle
}

impl fmt::Debug for Translations {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Translations").field("language", &self.language()).finish_non_exhaustive()
    }
}

/// A value for a message: a number, which chooses among plurals, or a string.
#[derive(Clone, Debug)]
pub struct Argument<'a>(FluentValue<'a>);

macro_rules! arguments {
    ($($kind:ty),+) => {$(
        impl<'a> From<$kind> for Argument<'a> {
            fn from(value: $kind) -> Self {
                Self(value.into())
            }
        }
    )+};
}
arguments!(&'a str, &'a String, String, u8, u16, u32, u64, usize, i32, i64, f64);

impl From<f32> for Argument<'_> {
    /// By its digits, so that 0.1 is not shown as 0.10000000149.
    fn from(value: f32) -> Self {
        value.to_string().parse().unwrap_or(f64::NAN).into()
    }
}

/// A message, which displays in the language in use. One that no language has displays as its name.
#[derive(Clone, Debug)]
#[must_use]
pub struct Phrase<'a> {
    translations: Option<Translations>,
    id: &'a str,
    otherwise: &'a str,
    arguments: Vec<(&'a str, Argument<'a>)>,
}

impl<'a> Phrase<'a> {
    pub(crate) fn new(translations: Option<Translations>, id: &'a str) -> Self {
        Self { translations, id, otherwise: id, arguments: Vec::new() }
    }

    /// Gives a variable of the message its value.
    pub fn with(mut self, name: &'a str, value: impl Into<Argument<'a>>) -> Self {
        self.arguments.push((name, value.into()));
        self
    }

    /// What to display if no language has the message.
    pub fn or(self, text: &'a str) -> Self {
        Self { otherwise: text, ..self }
    }
}

impl fmt::Display for Phrase<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut bundles = self
            .translations
            .iter()
            .flat_map(|all| all.chain.iter().map(|&it| &all.languages[it].bundle));
        let Some((bundle, pattern)) =
            bundles.find_map(|it| Some((it, it.get_message(self.id)?.value()?)))
        else {
            return f.write_str(self.otherwise);
        };
        let arguments = FluentArgs::from_iter(
            self.arguments.iter().map(|(name, value)| (*name, value.0.clone())),
        );
        // A variable with no value shows as `{$name}`, which is all that the errors would say.
        bundle.write_pattern(f, pattern, Some(&arguments), &mut Vec::new())
    }
}

/// Gets messages from the [`Translations`] in the game-wide data, in a step or in drawing.
pub trait Translate<Marker = ()> {
    /// The message of this name.
    fn phrase<'a>(&self, id: &'a str) -> Phrase<'a>;
}

impl<S: Services> Translate for S {
    fn phrase<'a>(&self, id: &'a str) -> Phrase<'a> {
        Phrase::new(self.try_data().cloned(), id)
    }
}

impl Translate<Self> for Frame<'_> {
    fn phrase<'a>(&self, id: &'a str) -> Phrase<'a> {
        Phrase::new(self.try_data().cloned(), id)
    }
}

impl Translate<Self> for Draw<'_> {
    fn phrase<'a>(&self, id: &'a str) -> Phrase<'a> {
        Phrase::new(self.try_data().cloned(), id)
    }
}
