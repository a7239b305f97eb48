//! Tiled's XML forms.

use super::element::{Element, Source};
use crate::error::Result;
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

pub(super) fn parse(source: &mut Source) -> Result<Element> {
    let (text, mut open) = (source.text, Vec::<Element>::new());
    let mut reader = Reader::from_str(text);
    reader.config_mut().expand_empty_elements = true;
    // A layer can have an element for each cell. Those are kept as a list of numbers.
    let mut is_in_cell = false;
    loop {
        let at = reader.buffer_position() as usize;
        let event = reader.read_event();
        let event = event.map_err(|why| source.error(reader.error_position() as usize, why))?;
        let inside = || &text[at..reader.buffer_position() as usize];
        match (event, open.last_mut()) {
            (Event::Start(start), Some(parent)) if is_cell(&start, parent) && !is_in_cell => {
                let gid = start.try_get_attribute("gid").map_err(|why| source.error(at, why))?;
                parent.text +=
                    &gid.map_or("0".into(), |it| String::from_utf8_lossy(&it.value).into_owned());
                parent.text.push(',');
                is_in_cell = true;
            }
            (Event::End(_), _) if is_in_cell => is_in_cell = false,
            (Event::Start(start), _) => {
                let tag = String::from_utf8_lossy(start.name().into_inner());
                let mut element = source.element(&tag, at, open.len())?;
                for attribute in start.attributes() {
                    let attribute = attribute.map_err(|why| source.error(at, why))?;
                    let value = attribute.normalized_value(XmlVersion::Implicit1_0);
                    let name = String::from_utf8_lossy(attribute.key.into_inner());
                    let value = value.map_err(|why| source.error(at, why))?;
                    element.attributes.push((name.into(), value.into()));
                }
                open.push(element);
            }
            (Event::End(_), _) => match (open.pop(), open.last_mut()) {
                (Some(element), Some(parent)) => parent.children.push(element),
                (root, _) => return root.ok_or_else(|| source.error(at, "nothing is open here")),
            },
            (Event::Text(_), Some(parent)) => parent.text += inside(),
            (Event::CData(data), Some(parent)) => parent.text += &String::from_utf8_lossy(&data),
            (Event::GeneralRef(_), Some(parent)) => {
                parent.text += &unescape(inside()).map_err(|why| source.error(at, why))?;
            }
            (Event::Eof, Some(Element { tag, .. })) => {
                return Err(source.error(at, format_args!("the file ends inside a <{tag}>")));
            }
            (Event::Eof, None) => return Err(source.error(0, "it is neither XML nor JSON")),
            _ => {}
        }
    }
}

fn is_cell(start: &BytesStart, parent: &Element) -> bool {
    start.name().into_inner() == b"tile" && matches!(&*parent.tag, "data" | "chunk")
}
