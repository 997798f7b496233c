//! SWAP2BOARD, which lists the stones of the opening in their order, with no owners.

use std::time::{Duration, Instant};

use tictactoe_engine::{
    Bot, Game, Mark, Position, Skill, Swap2Choice, Swap2Decision,
    question::{Limits, Question, Swap2Question},
};

use super::{Brain, Reply, written};

/// The decision is that of the last of these that answers in time.
const SKILLS: [i64; 4] = [4, 7, 9, 10];

impl Brain {
    pub(super) fn decide_swap2(&mut self, places: &[String]) -> Reply {
        let began = Instant::now();
        let rules = self.game_rules()?;
        // Until it knows better, it has the side that is on turn after three stones or five.
        let mut game = Game::new(rules, Mark::O);
        for place in places {
            game = game.play(self.cell(place)?).map_err(|_| format!("{place} cannot be played"))?;
        }
        // A move may have to follow in the same turn.
        let limit = self.time.for_a_move(rules.cells().len());
        let decision = self.decision(game.position(), began, limit / 2)?;
        if decision.choice == Swap2Choice::Second {
            self.cells = game.position().board().marks().collect();
            return self.play_since(began);
        }
        self.time.spend(began.elapsed());
        if decision.choice == Swap2Choice::First {
            let marks = game.position().board().marks();
            self.cells = marks.map(|mark| mark.map(Mark::opponent)).collect();
            return Ok(Some("SWAP".into()));
        }
        // The manager tells the sides with BOARD.
        self.clear()?;
        let stones: Vec<_> = decision.stones.into_iter().map(|cell| written(rules, cell)).collect();
        Ok(Some(stones.join(" ")))
    }

    fn decision(
        &mut self,
        position: &Position,
        began: Instant,
        limit: Duration,
    ) -> Result<Swap2Decision, String> {
        let has_time = || began.elapsed() < limit;
        let mut decision = None;
        for skill in SKILLS.into_iter().filter_map(Skill::new) {
            let question = Swap2Question::new(*position, Bot::Skill(skill), None)
                .map_err(|error| error.to_string())?;
            let limits =
                if decision.is_none() { Limits::NONE } else { Limits::while_true(&has_time) };
            decision = question.answer(&mut self.solver, limits).ok().or(decision);
        }
        decision.ok_or("no decision was found".into())
    }
}
