use std::path::Path;
use std::process::Command;

use crate::Process;

/// A plain static host on loopback, with no special headers.
#[derive(Debug)]
pub struct Site {
    server: Process,
    origin: String,
}

impl Site {
    /// Serves a folder.
    pub fn serve(folder: impl AsRef<Path>) -> Self {
        Self::serve_with(Command::new("python3"), folder)
    }

    /// The same, with a Python that a [`Lan`](crate::Lan) has placed.
    pub fn serve_with(mut python: Command, folder: impl AsRef<Path>) -> Self {
        python.args(["-u", "-m", "http.server", "0", "--bind", "127.0.0.1", "--directory"]);
        let mut server = Process::spawn(python.arg(folder.as_ref()));
        let line = server.wait_for_line("Serving HTTP");
        let port = line.split(' ').skip_while(|&word| word != "port").nth(1).expect("its port");
        Self { origin: format!("http://127.0.0.1:{port}"), server }
    }

    /// The address of a path in the folder, which may have a query.
    pub fn url(&self, path: &str) -> String {
        format!("{}/{path}", self.origin)
    }

    /// The path of each request so far, without its query.
    pub fn requests(&self) -> Vec<String> {
        let path =
            |line: &str| Some(line.split_once("\"GET /")?.1.split([' ', '?']).next()?.into());
        self.server.stderr().lines().filter_map(path).collect()
    }
}
