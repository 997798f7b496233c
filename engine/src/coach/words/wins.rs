//! A forced win in words: a short one move by move, and a long one by its start and its idea.

use super::{
    Account,
    names::{Names, counted},
    paragraph::{Need, Paragraph},
    ultimate,
};
use crate::{
    coach::{
        moves::{Move, safe_cells},
        plan::{Idea, SHORT_WIN, own_moves},
    },
    game::{Position, Variant},
    solver::Outcome,
};

pub(super) struct Win {
    /// The first of them, from the winner's turn on.
    moves: Vec<Move>,
    /// How many moves the winner needs at most.
    length: u8,
    idea: Option<Idea>,
}

impl Win {
    /// The one that the move begins.
    pub fn by(account: &Account) -> Option<Self> {
        let Some(Outcome::Win { plies }) = account.plan.outcome else { return None };
        let played = account.played();
        let mut moves = account.plan.moves(played.after);
        moves.insert(0, played);
        Some(Self { moves, length: own_moves(plies), idea: account.plan.idea })
    }

    /// The opponent's after the move, if its line is at hand.
    pub fn against(account: &Account) -> Option<Self> {
        let Some(Outcome::Loss { plies }) = account.plan.outcome else { return None };
        let moves = account.plan.moves(account.played().after);
        let win = Self { moves, length: own_moves(plies - 1), idea: account.plan.idea };
        (!win.moves.is_empty()).then_some(win)
    }

    /// `lead` goes on with "in three moves". `rest` is the need for all but the first move.
    pub fn tell(&self, lead: &str, rest: Need, names: Names, text: &mut Paragraph) {
        let first = &self.moves[0];
        let length = match self.length {
            1 if names.0.variant() != Variant::Misere => "at once".to_owned(),
            length if names.0.is_solved() || length <= 2 => {
                format!("in {}", counted(length.into(), "move"))
            }
            length => format!("within {}", counted(length.into(), "move")),
        };
        let start = beat(first, names);
        match self.idea {
            Some(idea) => {
                let idea = in_words(idea, first);
                text.add(Need::Core, format!("{lead} {length}, {idea}: first {start}"));
            }
            None => text.add(Need::Core, format!("{lead} {length}: {start}")),
        }
        if self.length <= SHORT_WIN
            && let Some(sentence) = self.later_moves(names)
        {
            text.add(rest, sentence);
        }
    }

    /// Up to the move that leaves no defence.
    fn later_moves(&self, names: Names) -> Option<String> {
        let mut clauses: Vec<String> = Vec::new();
        for [defence, attack] in self.moves[1..].as_chunks().0 {
            let defences = defences(&defence.before);
            if defences == 0 {
                break;
            }
            let effect = beat(attack, names);
            let reply = format!("{} plays {}", defence.mark, names.subject(defence));
            let is_told = defences == 1 && is_named(defence);
            clauses.push(match (is_told, clauses.is_empty()) {
                (true, true) => format!("Then {effect}"),
                (true, false) => format!("then {effect}"),
                (false, true) => format!("If {reply}, {effect}"),
                (false, false) => format!("if {reply}, {effect}"),
            });
        }
        (!clauses.is_empty()).then(|| clauses.join("; "))
    }
}

/// One move of the winner's. In ultimate, what waits on the next board matters only at the end.
fn beat(attack: &Move, names: Names) -> String {
    let goes_on = names.0.variant() == Variant::Ultimate && defences(&attack.after) > 0;
    let effect = if goes_on { names.deeds(attack) } else { names.effect(attack) };
    format!("{} {effect}", names.subject(attack))
}

/// How many moves do not lose at once.
fn defences(position: &Position) -> usize {
    if position.rules().variant() == Variant::Misere {
        return safe_cells(position, position.mover()).len();
    }
    position.parries().len()
}

/// Whether the words for the move before have said all of a lone `defence`.
fn is_named(defence: &Move) -> bool {
    match defence.before.rules().variant() {
        Variant::Misere => true,
        Variant::Ultimate => false,
        Variant::Standard
        | Variant::ExactFive
        | Variant::Caro
        | Variant::Renju
        | Variant::Vanishing => {
            let is_a_block = !defence.before.wins_at_once(defence.opponent()).is_empty();
            is_a_block && defence.before.vanishing_cell().is_none()
        }
    }
}

fn in_words(idea: Idea, first: &Move) -> String {
    let loser = first.opponent();
    match idea {
        Idea::Forcing => format!("by making {loser} block on every move"),
        Idea::Threats => "by one threat after another".into(),
        Idea::BuildUp => format!("by building more lines than {loser} can block"),
        Idea::Foul => format!("by working towards a four that {loser} can block only with a foul"),
        Idea::SafeCells => format!("by using up {loser}'s safe cells"),
        Idea::Vanishing => "by lining up on a mark that is about to vanish".into(),
        Idea::SubBoards(cells) => {
            let boards = ultimate::boards_to_win(&first.before, first.mark, cells);
            format!("aiming at {}", ultimate::boards(&boards, "and"))
        }
    }
}
