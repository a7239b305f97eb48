//! The paths that a Rust file names, outside its comments and strings.

use proc_macro2::{LexError, TokenStream, TokenTree};

pub struct Mention {
    /// Never empty. One that began with `super` begins with `crate` instead.
    pub path: Vec<String>,
    pub line: usize,
}

/// `file` is the path inside the crate's `src`, with `/` between the parts.
pub fn mentions(file: &str, text: &str) -> Result<Vec<Mention>, LexError> {
    let parts = file.trim_end_matches(".rs").split('/').filter(|part| *part != "mod");
    let module: Vec<_> = ["crate"].into_iter().chain(parts).map(String::from).collect();
    let mut found = Vec::new();
    collect(text.parse()?, &[], &module, &mut found);
    Ok(found)
}

/// `prefix` is what stands before the braces of a `use`, if these tokens are inside them.
fn collect(tokens: TokenStream, prefix: &[String], module: &[String], found: &mut Vec<Mention>) {
    let tokens: Vec<_> = tokens.into_iter().collect();
    let mut path = Vec::new();
    for (index, token) in tokens.iter().enumerate() {
        let before = &tokens[..index];
        let is_colon = |token: &_| matches!(token, TokenTree::Punct(it) if it.as_char() == ':');
        let continues = before.last_chunk::<2>().is_some_and(|pair| pair.iter().all(is_colon));
        match (token, before) {
            (TokenTree::Ident(word), _) => {
                if !continues {
                    path = prefix.to_vec();
                }
                extend(&mut path, word.to_string(), module);
                found.push(Mention { path: path.clone(), line: word.span().start().line });
            }
            (TokenTree::Group(group), [.., TokenTree::Ident(keyword), name])
                if keyword == "mod" =>
            {
                collect(group.stream(), &[], &[module, &[name.to_string()]].concat(), found);
            }
            (TokenTree::Group(group), _) => {
                collect(group.stream(), if continues { &path } else { &[] }, module, found);
            }
            _ => {}
        }
    }
}

fn extend(path: &mut Vec<String>, word: String, module: &[String]) {
    if word != "super" {
        return path.push(word);
    }
    if path.is_empty() {
        path.extend_from_slice(module);
    }
    path.truncate((path.len() - 1).max(1));
}
