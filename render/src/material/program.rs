//! A material's shader, and the engine's WGSL that goes round it.

use std::borrow::Cow;

/// The type of a parameter.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Kind {
    /// From one to four.
    Floats(u8),
    Texture,
    /// The first of some cells of the table, and their number.
    Cells,
}

/// How much of a pipeline a program's source is.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(not(feature = "materials"), allow(dead_code))]
pub(crate) enum Stage {
    /// The function `material`, in straight alpha.
    Straight,
    /// The same, but what it gives is blended as it is.
    Premultiplied,
    /// Both entry points, for which each cell stands for so many quads.
    Entries(u32),
    /// The whole module.
    Linked,
}

#[derive(Clone)]
#[cfg_attr(not(feature = "gpu"), allow(dead_code))]
pub(crate) struct Program {
    pub serial: u64,
    pub name: Cow<'static, str>,
    pub parameters: Cow<'static, [(Cow<'static, str>, Kind)]>,
    pub source: Cow<'static, str>,
    pub stage: Stage,
}

impl PartialEq for Program {
    fn eq(&self, other: &Self) -> bool {
        self.serial == other.serial
    }
}

impl std::fmt::Debug for Program {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.name)
    }
}

#[cfg(any(feature = "gpu", feature = "materials"))]
impl Program {
    /// All that the engine adds to its source.
    pub fn surroundings(&self) -> String {
        let quads = include_str!("../gpu/shader.wgsl");
        let is_premultiplied = match self.stage {
            Stage::Linked => return String::new(),
            Stage::Entries(_) => return quads.into(),
            stage => stage == Stage::Premultiplied,
        };
        let (mut arguments, mut slot) = (String::new(), 0);
        for (index, (_, kind)) in self.parameters.iter().enumerate() {
            arguments += &match *kind {
                Kind::Floats(count) => {
                    format!(", floats(at + {index}).{}", &"xyzw"[..count.into()])
                }
                Kind::Cells => format!(", words(at + {index}).xy"),
                Kind::Texture => {
                    slot += 1;
                    format!(", texture_at(at + {index}, {slot})")
                }
            };
        }
        let material = include_str!("material.wgsl");
        format!(
            "{quads}{material}const IS_PREMULTIPLIED = {is_premultiplied};\n\
             fn call(in: Fragment, at: u32) -> vec4f {{ return material(in{arguments}); }}\n"
        )
    }
}

/// A material of the engine's own, from a file beside the caller's.
macro_rules! built_in {
    ($file:literal, $stage:expr $(, $name:ident: $kind:expr)*) => {{
        use std::borrow::Cow::Borrowed;
        #[allow(unused_imports)]
        use $crate::material::{Kind::*, Stage::*};
        static PROGRAM: $crate::material::Program = $crate::material::Program {
            serial: const_fnv1a_hash::fnv1a_hash_str_64($file) | 1 << 63,
            name: Borrowed($file),
            parameters: Borrowed(&[$((Borrowed(stringify!($name)), $kind)),*]),
            source: Borrowed(include_str!($file)),
            stage: $stage,
        };
        $crate::Material::of($crate::material::Source::BuiltIn(&PROGRAM))
    }};
}
pub(crate) use built_in;
