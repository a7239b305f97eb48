//! A file that a run writes. A page keeps it outside the program's memory, so that the player can
//! download it whatever becomes of the game.

std::cfg_select! {
    target_family = "wasm" => {
        use std::io::{self, ErrorKind, Seek, SeekFrom, Write};
        use std::path::Path;
        use wasm_bindgen::prelude::*;

        #[wasm_bindgen(js_namespace = bluetick)]
        extern "C" {
            type Download;

            #[wasm_bindgen(constructor)]
            fn new(name: &str) -> Download;

            #[wasm_bindgen(method)]
            fn append(this: &Download, bytes: &[u8]);

            #[wasm_bindgen(method)]
            fn truncate(this: &Download, length: f64);

            #[wasm_bindgen(method, getter)]
            fn length(this: &Download) -> f64;
        }

        /// Has the part of a `File` that the engine uses. It is only ever written at its end.
        pub(crate) struct OutputFile(Download);

        impl OutputFile {
            pub fn create(path: &Path) -> io::Result<Self> {
                Ok(Self(Download::new(&path.to_string_lossy())))
            }

            pub fn set_len(&self, length: u64) -> io::Result<()> {
                self.0.truncate(length as f64);
                Ok(())
            }
        }

        impl Write for OutputFile {
            fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
                self.0.append(bytes);
                Ok(bytes.len())
            }

            fn flush(&mut self) -> io::Result<()> {
                Ok(())
            }
        }

        impl Seek for OutputFile {
            fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
                let end = self.0.length() as u64;
                if to == SeekFrom::Start(end) { Ok(end) } else { Err(ErrorKind::NotSeekable.into()) }
            }
        }

        pub(crate) fn can_be_cut(_: &OutputFile) -> io::Result<bool> {
            Ok(true)
        }
    }
    _ => {
        pub(crate) use std::fs::File as OutputFile;

        /// A pipe cannot.
        pub(crate) fn can_be_cut(file: &OutputFile) -> std::io::Result<bool> {
            Ok(file.metadata()?.is_file())
        }
    }
}
