//! Checks a maker's WGSL, reads its parameters, and joins it to the engine's.

use std::borrow::Cow;
use std::error::Error;

use naga::valid::{Capabilities, ValidationFlags, Validator};
use naga::{Module, Scalar, Span, TypeInner};

use super::{Kind, Material, Program, Stage};
use crate::RenderError;
use crate::assets::next_serial;

/// The longest source, in bytes.
const MAX_SOURCE: usize = 1 << 18;
/// The engine's names that a maker sees. The others get a prefix, so that none of a maker's clashes.
const PUBLIC: [&str; 7] = [
    "Fragment",
    "Texture",
    "sample",
    "source",
    "texture_size",
    "material_corner",
    "material_pixel",
];
const SIGNATURE: &str = "fn material(in: Fragment) -> vec4f";

pub(crate) fn compile(name: &str, source: &str) -> Result<Program, RenderError> {
    let file = File { name, source: source.trim_start_matches('\u{feff}') };
    if source.len() > MAX_SOURCE {
        return Err(file.error([], format!("it is over {MAX_SOURCE} bytes, which is the limit")));
    }
    let mut program = Program {
        serial: next_serial(),
        name: name.to_owned().into(),
        parameters: Cow::Borrowed(&[]),
        source: "".into(),
        stage: Stage::Straight,
    };
    // The call cannot be written until the parameters are known.
    let uncalled = program.surroundings().replace("material(in)", "in.color");
    program.parameters = file.parameters(&file.parse(&file.join(&uncalled))?)?.into();

    let linked = file.join(&program.surroundings());
    // With no capabilities, so that what passes here runs in WebGL2 too.
    let mut validator = Validator::new(ValidationFlags::all(), Capabilities::empty());
    validator.validate(&file.parse(&linked)?).map_err(|error| {
        let causes = std::iter::successors(Some(error.as_inner() as &dyn Error), |&it| it.source());
        let spans: Vec<_> = error.spans().map(|&(span, _)| span).collect();
        file.error(
            spans.into_iter().rev(),
            causes.last().map(ToString::to_string).unwrap_or_default(),
        )
    })?;
    Ok(Program { source: linked.into(), stage: Stage::Linked, ..program })
}

struct File<'a> {
    name: &'a str,
    source: &'a str,
}

impl File<'_> {
    /// The maker's part comes first, so that its lines keep their numbers.
    fn join(&self, engine: &str) -> String {
        let is_in_name = |it: char| it.is_ascii_alphanumeric() || it == '_';
        let declared = engine.lines().filter_map(|line| {
            let line = line
                .split_once(") var")
                .filter(|_| line.starts_with("@group"))
                .map_or(line, |it| it.1);
            let (keyword, rest) = line.split_once(' ')?;
            let declares = ["fn", "const", "struct", "var<private>", "<uniform>"]
                .contains(&keyword)
                || (keyword.is_empty() && !rest.starts_with(' '));
            rest.split(|it| !is_in_name(it))
                .next()
                .filter(|name| declares && !PUBLIC.contains(name))
        });
        let (declared, mut joined) = (Vec::from_iter(declared), format!("{}\n", self.source));
        for word in engine.split_inclusive(|it| !is_in_name(it)) {
            if declared.contains(&word.trim_end_matches(|it| !is_in_name(it))) {
                joined += "bluetick_";
            }
            joined += word;
        }
        joined
    }

    fn parse(&self, joined: &str) -> Result<Module, RenderError> {
        naga::front::wgsl::parse_str(joined).map_err(|error| {
            let spans = || error.labels().map(|(span, _)| span);
            match spans().any(|span| self.owns(span)) || spans().all(|span| !span.is_defined()) {
                true => self.error(spans(), error.message().into()),
                false => self.error([], "it ends too soon: is a `}` or a `;` missing?".into()),
            }
        })
    }

    fn parameters(&self, module: &Module) -> Result<Vec<(Cow<'static, str>, Kind)>, RenderError> {
        for (handle, variable) in module.global_variables.iter() {
            let span = module.global_variables.get_span(handle);
            if self.owns(span) && variable.space != naga::AddressSpace::Private {
                let cause = "a material has no bindings: make this a parameter of `material`";
                return Err(self.error([span], cause.into()));
            }
        }
        if let Some((handle, _)) = module.overrides.iter().next() {
            let cause = "a material has no overrides: make this a `const`";
            return Err(self.error([module.overrides.get_span(handle)], cause.into()));
        }
        let found = module.functions.iter().find(|(_, it)| it.name.as_deref() == Some("material"));
        let (handle, function) =
            found.ok_or_else(|| self.error([], format!("it has no `{SIGNATURE}`")))?;
        let fault = |cause| self.error([module.functions.get_span(handle)], cause);
        let is_named = |kind, name| module.types[kind].name.as_deref() == Some(name);
        let kind_of = |kind| match module.types[kind].inner {
            TypeInner::Scalar(Scalar::F32) => Some(Kind::Floats(1)),
            TypeInner::Vector { size, scalar: Scalar::F32 } => Some(Kind::Floats(size as u8)),
            _ => is_named(kind, "Texture").then_some(Kind::Texture),
        };
        let gives = function.result.as_ref().and_then(|result| kind_of(result.ty));
        let arguments = function.arguments.split_first();
        let (_, own) = arguments
            .filter(|(first, _)| is_named(first.ty, "Fragment") && gives == Some(Kind::Floats(4)))
            .ok_or_else(|| {
                fault(format!("it must be `{SIGNATURE}`, with its own parameters after `in`"))
            })?;

        let mut parameters = Vec::new();
        for argument in own {
            let name = argument.name.clone().unwrap_or_default();
            let wrong =
                || fault(format!("`{name}` must be an f32, vec2f, vec3f, vec4f or Texture"));
            let kind = kind_of(argument.ty).ok_or_else(wrong)?;
            parameters.push((name.into(), kind));
        }
        let textures = parameters.iter().filter(|(_, kind)| *kind == Kind::Texture).count();
        if parameters.len() > Material::MAX_PARAMETERS || textures > Material::MAX_TEXTURES {
            return Err(fault(
                "it can have eight parameters after `in`, of which two textures".into(),
            ));
        }
        Ok(parameters)
    }

    fn owns(&self, span: Span) -> bool {
        span.to_range().is_some_and(|range| range.start < self.source.len())
    }

    /// At the first span that is the maker's, or else the last line.
    fn error(&self, spans: impl IntoIterator<Item = Span>, cause: String) -> RenderError {
        let own = spans.into_iter().find(|&span| self.owns(span)).and_then(Span::to_range);
        let before = &self.source[..own.map_or(self.source.trim_end().len(), |range| range.start)];
        let line = before.matches('\n').count() as u32 + 1;
        RenderError::BadMaterial { name: self.name.into(), line, cause }
    }
}
