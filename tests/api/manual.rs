//! Holds the manual to what the binary does.

use std::{fs, process::Command};

use crate::processes::{Replica, tictactoe};

fn page(name: &str) -> String {
    fs::read_to_string(format!("{}/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

/// Runs the page's `sh` blocks that call curl, in one shell. Together they must print its `text`
/// blocks.
fn assert_examples_hold(name: &str) {
    let (page, replica) = (page(name), Replica::start(&[]));
    let blocks = |language| {
        page.split("```").skip(1).step_by(2).filter_map(move |block| block.strip_prefix(language))
    };
    let script: String = blocks("sh\n").filter(|block| block.contains("curl ")).collect();
    assert!(!script.is_empty());

    let mut shell = Command::new("bash");
    shell.args(["-euo", "pipefail", "-c", &script.replace("localhost:8080", &replica.address)]);
    let output = shell.env("no_proxy", "*").output().unwrap();
    assert!(output.status.success(), "{name}: {output:?}");
    assert_eq!(
        String::from_utf8(output.stdout).unwrap().trim_end(),
        blocks("text\n").collect::<String>().trim_end()
    );
}

#[test]
#[ignore = "needs curl and jq; run `make test-manual`"]
fn the_curl_examples_print_what_the_manual_shows() {
    for name in ["README.md", "docs/api.md", "docs/rooms.md"] {
        assert_examples_hold(name);
    }
}

#[test]
fn every_flag_of_the_server_is_documented() {
    let help =
        String::from_utf8(tictactoe().args(["serve", "--help"]).output().unwrap().stdout).unwrap();
    let flags: Vec<_> = help.split_whitespace().filter(|word| word.starts_with("--")).collect();
    assert!(flags.len() > 10);
    let page = page("docs/deployment.md");
    for flag in flags.iter().filter(|&&flag| flag != "--help") {
        assert!(page.contains(&format!("`{flag}`")), "{flag}");
    }
}
