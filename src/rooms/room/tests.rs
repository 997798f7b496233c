//! Random calls by both seats, with repeats and jumps of the clock, against a plain model.

use std::collections::HashSet;

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus, seq::IndexedRandom};
use tictactoe_engine::Rules;

use super::*;
use crate::rooms::record;

const MARKS: [Mark; 2] = [Mark::X, Mark::O];
const OPENING: [i64; 1] = [5];
const CHOICES: [Swap2Choice; 3] = [Swap2Choice::First, Swap2Choice::Second, Swap2Choice::PlaceTwo];
const TURN: i64 = 20;
const GAME: i64 = 30;
const INCREMENT: i64 = 2;

/// Seats are 0 and 1, and times are in seconds.
#[derive(Clone, Default)]
struct Model {
    version: u64,
    /// The oldest version that a move, or a request for a rematch, may name.
    oldest: u64,
    first: usize,
    moves: Vec<i64>,
    left: [i64; 2],
    changed_at: i64,
    turn_ends: i64,
    offer: Option<(OfferKind, usize)>,
    declined: [bool; 2],
    ending: Option<&'static str>,
    rematch: Option<usize>,
    /// How many moves no take-back reaches.
    opening: usize,
    /// In a room with swap2, who places first.
    placer: Option<usize>,
    /// Until sides are chosen, how many stones there must be before the next choice.
    stones_due: Option<usize>,
}

impl Model {
    fn rules(&self) -> Rules {
        if self.placer.is_some() { Rules::new(5, Some(5)).unwrap() } else { Rules::CLASSIC }
    }

    fn is_choice_due(&self) -> bool {
        self.stones_due == Some(self.moves.len())
    }

    /// Who must move, place a stone or choose.
    fn turn(&self) -> usize {
        match (self.stones_due, self.is_choice_due()) {
            (None, _) => (self.first + self.moves.len()) % 2,
            (Some(3), false) | (Some(5), true) => self.first,
            (Some(_), _) => 1 - self.first,
        }
    }

    fn begin_game(&mut self, first: usize) {
        self.first = first;
        self.placer = self.placer.map(|_| first);
        self.stones_due = self.placer.map(|_| 3);
        self.moves = if self.placer.is_some() { Vec::new() } else { OPENING.into() };
        self.opening = self.moves.len();
        self.left = [GAME; 2];
        self.new_turn(None);
    }

    fn deadline(&self) -> Option<i64> {
        self.ending.is_none().then(|| self.turn_ends.min(self.changed_at + self.left[self.turn()]))
    }

    fn game(&self) -> Result<Game, MoveError> {
        self.moves
            .iter()
            .try_fold(Game::new(self.rules(), MARKS[self.first]), |game, &cell| game.play(cell))
    }

    fn change(&mut self, now: i64) {
        if self.ending.is_none() {
            self.left[self.turn()] -= now - self.changed_at;
        }
        self.version += 1;
        self.changed_at = now;
    }

    fn new_turn(&mut self, ending: Option<&'static str>) {
        self.oldest = self.version;
        self.turn_ends = self.changed_at + TURN;
        self.ending = ending;
        self.offer = None;
        self.declined = [false; 2];
        self.rematch = None;
    }

    /// The model after a call, or `None` if the call is refused or changes nothing.
    fn after(&self, (seat, action, version): (usize, Action, u64), now: i64) -> Option<Self> {
        let mut next = self.clone();
        let other = 1 - seat;
        let is_current = version == self.version;
        (version >= self.oldest && self.ending.is_some() == matches!(action, Action::Rematch))
            .then_some(())?;
        next.change(now);
        let kept = |client: usize| {
            let kept = self.moves.len().checked_sub(1 + usize::from(self.turn() == client));
            kept.filter(|&kept| kept >= self.opening)
        };
        let own_draw = self.offer.filter(|&offer| offer == (OfferKind::Draw, seat));
        match (action, self.offer) {
            (Action::Move(CellRef::Number(cell)), _)
                if seat == self.turn() && !self.is_choice_due() =>
            {
                next.moves.push(cell);
                next.opening += usize::from(self.stones_due.is_some());
                next.left[seat] += INCREMENT;
                next.new_turn(match next.game().ok()?.position().status() {
                    Status::InProgress { .. } => None,
                    Status::Won { .. } => Some("line"),
                    Status::Draw => Some("full_board"),
                });
                next.offer = own_draw.filter(|_| next.ending.is_none());
            }
            (Action::Choose(choice), _) if seat == self.turn() && self.is_choice_due() => {
                (next.first, next.stones_due) = match choice {
                    Swap2Choice::First => (seat, None),
                    Swap2Choice::Second => (other, None),
                    _ if self.moves.len() == 3 => (self.first, Some(5)),
                    _ => return None,
                };
                next.new_turn(None);
                next.offer = own_draw;
            }
            (Action::Resign, _) => next.new_turn(Some("resignation")),
            (Action::Rematch, _) if self.rematch.is_none() => next.rematch = Some(seat),
            (Action::Rematch, _) if self.rematch == Some(other) => {
                next.begin_game(1 - self.placer.unwrap_or(self.first));
            }
            _ if !is_current => return None,
            (Action::Agree(OfferKind::Draw), Some((OfferKind::Draw, by))) if by == other => {
                next.new_turn(Some("agreement"))
            }
            (Action::Agree(OfferKind::Takeback), Some((OfferKind::Takeback, by)))
                if by == other =>
            {
                while next.moves.len() > kept(other)? {
                    next.moves.pop();
                    let left = next.left[next.turn()];
                    next.left[next.turn()] = (left - INCREMENT).max(left.min(5));
                }
                next.new_turn(None);
            }
            (Action::Agree(kind), offer) if offer != Some((kind, seat)) && !self.declined[seat] => {
                (kind == OfferKind::Draw || kept(seat).is_some()).then_some(())?;
                next.declined[other] |= offer.is_some_and(|(_, by)| by == other);
                next.offer = Some((kind, seat));
            }
            (Action::Disagree(kind), Some((offered, by))) if kind == offered => {
                next.declined[other] |= by == other;
                next.offer = None;
            }
            _ => return None,
        }
        Some(next)
    }
}

#[test]
fn random_calls_do_what_a_plain_model_does() {
    let seen = compare(Model::default());
    assert!(seen.is_superset(&["line", "timeout", "agreement", "resignation"].into()));
}

#[test]
fn they_do_so_in_swap2_too() {
    let seen = compare(Model { placer: Some(0), ..Model::default() });
    assert!(seen.is_superset(&["timeout", "agreement", "first", "second", "place_two"].into()));
}

/// Returns the endings and the choices that came about.
fn compare(mut model: Model) -> HashSet<&'static str> {
    let at = |seconds| Timestamp::from_second(seconds).unwrap();
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let tokens = [Token::random(), Token::random()];
    model.version = 2;
    model.begin_game(0);
    let settings = Settings {
        is_quick_match: false,
        game: model.game().unwrap(),
        has_swap2: model.placer.is_some(),
        host_mark: Mark::X,
        host_name: Name::default(),
        turn_seconds: TurnSeconds::new(TURN),
        game_clock: GameClock::new(GAME as u32, INCREMENT as u32),
        grace: GraceSeconds::default(),
        bot: None,
    };
    let mut room =
        Room::open(&settings, &tokens[0], at(0)).join(&Name::default(), &tokens[1], at(0)).unwrap();
    let mut now = 0;
    let mut sent = Vec::new();
    let mut seen = HashSet::new();
    for _ in 0..10_000 {
        now += [0, 0, 0, 0, 0, 0, 0, 1, 1, 5].choose(&mut rng).unwrap();
        if let Some(deadline) = model.deadline().filter(|&deadline| deadline <= now) {
            model.change(deadline);
            model.new_turn(Some("timeout"));
        }
        room = room.timed_out(at(now)).unwrap_or(room);
        let kind =
            *[OfferKind::Draw, OfferKind::Takeback, OfferKind::Takeback].choose(&mut rng).unwrap();
        let action = match rng.random_range(0..100) {
            0 => Action::Resign,
            1..15 => Action::Rematch,
            15..35 => Action::Agree(kind),
            35..45 => Action::Disagree(kind),
            45..55 => Action::Choose(*CHOICES.choose(&mut rng).unwrap()),
            _ => Action::Move(CellRef::Number(
                rng.random_range(1..=model.rules().cells().len() as i64),
            )),
        };
        sent.push((rng.random_range(0..2), action, model.version));
        let call =
            sent[sent.len().saturating_sub(if rng.random() { 1 } else { rng.random_range(1..30) })];
        if let Some(next) = model.after(call, now) {
            model = next;
            if let Action::Choose(choice) = call.1 {
                seen.insert(choice.name());
            }
        }
        room = room.act(call.1, Some(&tokens[call.0]), Some(call.2), at(now)).unwrap_or(room);

        let ending = match room.stage {
            Stage::Finished { ending, .. } => Some(ending.name()),
            Stage::Waiting | Stage::Playing { .. } => None,
        };
        assert_eq!(
            (room.version, room.game, ending),
            (model.version, model.game().unwrap(), model.ending)
        );
        assert_eq!(room.offer(), model.offer.map(|(kind, by)| Offer { kind, by: MARKS[by] }));
        let step =
            room.swap2_step().map(|step| (step.actor(&room.game), step.stones_left(&room.game)));
        let stones_due = model.stones_due.filter(|_| model.ending.is_none());
        assert_eq!(step, stones_due.map(|due| (MARKS[model.turn()], due - model.moves.len())));
        assert_eq!(room.turn_deadline(), model.deadline().map(at));
        assert_eq!(
            [0, 1].map(|seat| room.time_left(&room.players[seat]).unwrap().as_secs() as i64),
            model.left
        );
        for (seat, player) in room.players.iter().enumerate() {
            let played = model.opening..model.moves.len();
            let own_moves = played.filter(|nth| (model.first + nth) % 2 == seat).count();
            let stones = match model.placer {
                Some(placer) if placer == seat => model.opening.min(3),
                _ => model.opening.saturating_sub(3),
            };
            let earned = GAME + INCREMENT * (own_moves + stones) as i64;
            assert!(room.time_left(player).unwrap().as_secs() as i64 <= earned);
        }
        assert_eq!(record::decode(&record::encode(&room).unwrap()).unwrap(), room);
        seen.extend(ending);
        room.results.drain(..room.results.len().saturating_sub(1));
    }
    seen
}
