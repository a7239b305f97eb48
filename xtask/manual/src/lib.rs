//! Makes a doctest of the Rust code in the README and the manual. The tutorial is left out,
//! because its blocks are parts of one program: a test holds them to the `breakout` sample.

#![cfg(doctest)]

macro_rules! pages {
    ($($name:ident)+) => {$(
        #[doc = include_str!(concat!("../../../docs/", stringify!($name), ".md"))]
        mod $name {}
    )+};
}

pages!(assets audio browser characters collision debugger drawing formats input levels lights materials menus motion networking particles physics recipes rerunning rollback rooms saves scene shipping sprites states testing text tick tiles touch translation);

#[doc = include_str!("../../../docs/cheat-sheet.md")]
mod cheat_sheet {}

#[doc = include_str!("../../../README.md")]
mod readme {}
