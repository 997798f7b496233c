//! Keeps a text to a few short sentences.

const MOST_SENTENCES: usize = 3;
const MOST_CHARS: usize = 300;

/// Where there is no room for all of a text, the least needed goes first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Need {
    Detail,
    Advice,
    Core,
}

struct Sentence {
    need: Need,
    claim: String,
    /// It follows a colon, and can be left out.
    ground: Option<String>,
}

#[derive(Default)]
pub(super) struct Paragraph(Vec<Sentence>);

impl Paragraph {
    /// The sentence comes without its full stop.
    pub fn add(&mut self, need: Need, claim: String) {
        self.0.push(Sentence { need, claim, ground: None });
    }

    pub fn advise(&mut self, claim: String, ground: String) {
        self.0.push(Sentence { need: Need::Advice, claim, ground: Some(ground) });
    }

    /// Puts the `clause` first, unless the first sentence says it already.
    pub fn make_sure_of(&mut self, clause: String) {
        let Some(Sentence { claim, .. }) = self.0.first_mut() else { return };
        if claim.contains(&clause) {
            return;
        }
        let starts_with_a_mark = claim[1..].starts_with([' ', '\'']);
        if !starts_with_a_mark {
            claim[..1].make_ascii_lowercase();
        }
        *claim = format!("{clause}; {claim}");
    }

    pub fn finish(mut self) -> String {
        loop {
            let text = self.0.iter().map(Sentence::written).collect::<Vec<_>>().join(" ");
            let fits = self.0.len() <= MOST_SENTENCES && text.len() <= MOST_CHARS;
            let least_needed = (1..self.0.len()).rev().min_by_key(|&index| self.0[index].need);
            let Some(index) = least_needed.filter(|_| !fits) else { return text };
            if self.0[index].ground.take().is_none() {
                self.0.remove(index);
            }
        }
    }
}

impl Sentence {
    /// A label such as `h8` keeps its small letter.
    fn written(&self) -> String {
        let mut written = match &self.ground {
            Some(ground) => format!("{}: {ground}.", self.claim),
            None => format!("{}.", self.claim),
        };
        if written.starts_with("cell") {
            written[..1].make_ascii_uppercase();
        }
        written
    }
}
