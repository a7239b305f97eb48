//! Turns any serde value into the 64-bit words that a checksum takes.

use super::Checksum;
use serde::{Serialize, Serializer, ser};
use std::fmt::Error;

pub(super) struct Words<'a>(pub &'a mut Checksum);

type Done = Result<(), Error>;

impl Words<'_> {
    #[inline]
    fn word(&mut self, word: u64) -> Done {
        self.0.add_word(word);
        Ok(())
    }

    /// Marks a value that may or may not be there: an option's, or the next in a list.
    #[inline]
    fn present(&mut self, value: &(impl Serialize + ?Sized)) -> Done {
        self.word(1)?;
        value.serialize(self)
    }
}

/// Each is one word, widened with its sign.
macro_rules! integers {
    ($($method:ident: $kind:ty),+) => {$(
        #[inline]
        fn $method(self, value: $kind) -> Done {
            self.word(value as u64)
        }
    )+};
}

/// Each starts a compound value, with the variant's number if it has one.
macro_rules! compounds {
    ($($method:ident($($argument:tt: $kind:ty),+) $(=> $variant:ident)?;)+) => {$(
        #[inline]
        fn $method(self, $($argument: $kind),+) -> Result<Self, Error> {
            $(self.word($variant.into())?;)?
            Ok(self)
        }
    )+};
}

impl Serializer for &mut Words<'_> {
    type Ok = ();
    type Error = Error;
    type SerializeSeq = Self;
    type SerializeTuple = Self;
    type SerializeTupleStruct = Self;
    type SerializeTupleVariant = Self;
    type SerializeMap = Self;
    type SerializeStruct = Self;
    type SerializeStructVariant = Self;

    integers!(serialize_bool: bool, serialize_char: char);
    integers!(serialize_i8: i8, serialize_i16: i16, serialize_i32: i32, serialize_i64: i64);
    integers!(serialize_u8: u8, serialize_u16: u16, serialize_u32: u32, serialize_u64: u64);

    compounds! {
        serialize_seq(_: Option<usize>);
        serialize_map(_: Option<usize>);
        serialize_tuple(_: usize);
        serialize_struct(_: &'static str, _: usize);
        serialize_tuple_struct(_: &'static str, _: usize);
        serialize_tuple_variant(_: &'static str, index: u32, _: &'static str, _: usize) => index;
        serialize_struct_variant(_: &'static str, index: u32, _: &'static str, _: usize) => index;
    }

    fn serialize_i128(self, value: i128) -> Done {
        self.serialize_u128(value as u128)
    }

    fn serialize_u128(self, value: u128) -> Done {
        self.word(value as u64)?;
        self.word((value >> 64) as u64)
    }

    #[inline]
    fn serialize_f32(self, value: f32) -> Done {
        self.word(if value.is_nan() { 0x7FC0_0000 } else { value.to_bits().into() })
    }

    #[inline]
    fn serialize_f64(self, value: f64) -> Done {
        self.word(if value.is_nan() { 0x7FF8 << 48 } else { value.to_bits() })
    }

    fn serialize_str(self, text: &str) -> Done {
        self.serialize_bytes(text.as_bytes())
    }

    fn serialize_bytes(self, bytes: &[u8]) -> Done {
        self.collect_seq(bytes)
    }

    fn serialize_none(self) -> Done {
        self.word(0)
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Done {
        self.present(value)
    }

    fn serialize_unit(self) -> Done {
        Ok(())
    }

    fn serialize_unit_struct(self, _: &'static str) -> Done {
        Ok(())
    }

    fn serialize_unit_variant(self, _: &'static str, index: u32, _: &'static str) -> Done {
        self.word(index.into())
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, _: &'static str, value: &T) -> Done {
        value.serialize(self)
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        _: &'static str,
        index: u32,
        _: &'static str,
        value: &T,
    ) -> Done {
        self.word(index.into())?;
        value.serialize(self)
    }

    fn is_human_readable(&self) -> bool {
        false
    }
}

/// Values of a fixed shape are their fields, one after another.
macro_rules! fields {
    ($($shape:ident::$method:ident($($name:ty)?);)+) => {$(
        impl ser::$shape for &mut Words<'_> {
            type Ok = ();
            type Error = Error;

            #[inline]
            fn $method<T: Serialize + ?Sized>(&mut self, $(_: $name,)? value: &T) -> Done {
                value.serialize(&mut **self)
            }

            #[inline]
            fn end(self) -> Done {
                Ok(())
            }
        }
    )+};
}

fields! {
    SerializeTuple::serialize_element();
    SerializeTupleStruct::serialize_field();
    SerializeTupleVariant::serialize_field();
    SerializeStruct::serialize_field(&'static str);
    SerializeStructVariant::serialize_field(&'static str);
}

impl ser::SerializeSeq for &mut Words<'_> {
    type Ok = ();
    type Error = Error;

    fn serialize_element<T: Serialize + ?Sized>(&mut self, value: &T) -> Done {
        self.present(value)
    }

    fn end(self) -> Done {
        self.word(0)
    }
}

impl ser::SerializeMap for &mut Words<'_> {
    type Ok = ();
    type Error = Error;

    fn serialize_key<T: Serialize + ?Sized>(&mut self, key: &T) -> Done {
        self.present(key)
    }

    fn serialize_value<T: Serialize + ?Sized>(&mut self, value: &T) -> Done {
        value.serialize(&mut **self)
    }

    fn end(self) -> Done {
        self.word(0)
    }
}
