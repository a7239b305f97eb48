//! Finds a field that a value leaves out as it is serialised, which postcard does not report.

use serde::{Serialize, Serializer, ser};
use std::fmt::Error;

pub(super) fn first_field(value: &impl Serialize) -> Option<&'static str> {
    let mut finder = Finder(None);
    _ = value.serialize(&mut finder);
    finder.0
}

struct Finder(Option<&'static str>);

type Done = Result<(), Error>;

/// Methods that look at nothing.
macro_rules! ignore {
    ($result:ty = $value:expr; $($method:ident($($kind:ty),*))+) => {$(
        fn $method(self, $(_: $kind),*) -> Result<$result, Error> {
            Ok($value(self))
        }
    )+};
}

/// Methods that look into their last argument.
macro_rules! descend {
    ($($method:ident($($kind:ty),*))+) => {$(
        fn $method<T: Serialize + ?Sized>(self, $(_: $kind,)* value: &T) -> Done {
            value.serialize(self)
        }
    )+};
}

type Name = &'static str;

impl Serializer for &mut Finder {
    type Ok = ();
    type Error = Error;
    type SerializeSeq = Self;
    type SerializeTuple = Self;
    type SerializeTupleStruct = Self;
    type SerializeTupleVariant = Self;
    type SerializeMap = Self;
    type SerializeStruct = Self;
    type SerializeStructVariant = Self;

    ignore! { () = |_| ();
        serialize_bool(bool) serialize_char(char) serialize_f32(f32) serialize_f64(f64)
        serialize_i8(i8) serialize_i16(i16) serialize_i32(i32) serialize_i64(i64)
        serialize_u8(u8) serialize_u16(u16) serialize_u32(u32) serialize_u64(u64)
        serialize_i128(i128) serialize_u128(u128) serialize_str(&str) serialize_bytes(&[u8])
        serialize_none() serialize_unit() serialize_unit_struct(Name)
        serialize_unit_variant(Name, u32, Name)
    }

    ignore! { Self = std::convert::identity;
        serialize_seq(Option<usize>) serialize_map(Option<usize>) serialize_tuple(usize)
        serialize_struct(Name, usize) serialize_tuple_struct(Name, usize)
        serialize_tuple_variant(Name, u32, Name, usize)
        serialize_struct_variant(Name, u32, Name, usize)
    }

    descend! {
        serialize_some() serialize_newtype_struct(Name) serialize_newtype_variant(Name, u32, Name)
    }

    fn is_human_readable(&self) -> bool {
        false
    }
}

macro_rules! compounds {
    ($($shape:ident: $($method:ident($($name:ty)?))+ $(, $skip:ident)?;)+) => {$(
        impl ser::$shape for &mut Finder {
            type Ok = ();
            type Error = Error;

            $(fn $method<T: Serialize + ?Sized>(&mut self, $(_: $name,)? value: &T) -> Done {
                value.serialize(&mut **self)
            })+

            $(fn $skip(&mut self, field: Name) -> Done {
                self.0 = Some(field);
                Err(Error)
            })?

            fn end(self) -> Done {
                Ok(())
            }
        }
    )+};
}

compounds! {
    SerializeSeq: serialize_element();
    SerializeTuple: serialize_element();
    SerializeTupleStruct: serialize_field();
    SerializeTupleVariant: serialize_field();
    SerializeMap: serialize_key() serialize_value();
    SerializeStruct: serialize_field(Name), skip_field;
    SerializeStructVariant: serialize_field(Name), skip_field;
}
