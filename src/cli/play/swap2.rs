//! Swap2 at the console. Each player keeps a mark, and a choice settles which mark opened.

use std::error::Error;

use tictactoe_engine::{
    Game, Swap2Choice, Swap2Step,
    question::{Limits, Question, Swap2Question},
};

use super::{
    game::{Computer, Match},
    typing::play_typed,
};

/// The game, and the step that is due in it until the sides are chosen.
type Progress = (Game, Option<Swap2Step>);

impl Match {
    /// The game once the sides are chosen. `None` if a player leaves.
    pub fn open_by_swap2(&mut self, mut game: Game) -> Result<Option<Game>, Box<dyn Error>> {
        let placer = game.position().first();
        self.console.say(format_args!(
            "Swap2: {placer} places three stones, for both sides. {} takes a side, or places two more and lets {placer} choose.",
            placer.opponent()
        ))?;
        let mut due = Some(Swap2Step::PlaceThree);
        while let Some(step) = due {
            let progress = match self.computer.filter(|computer| computer.mark == step.actor(&game))
            {
                Some(computer) => Some(self.computers_step(&game, step, computer)?),
                None => self.humans_step(&game, step)?,
            };
            let Some(progress) = progress else { return Ok(None) };
            (game, due) = progress;
        }
        let opener = game.position().first();
        let change = if opener == placer { "" } else { ", so the stones change their marks" };
        self.console.say(format_args!("{opener} has the opener's side{change}."))?;
        Ok(Some(game))
    }

    fn computers_step(
        &mut self,
        game: &Game,
        step: Swap2Step,
        computer: Computer,
    ) -> Result<Progress, Box<dyn Error>> {
        let question = Swap2Question::new(*game.position(), computer.bot, computer.seed)?;
        let decision = question.answer(&mut self.solver, Limits::NONE)?;
        let (mut game, mut due) = match decision.choice {
            Swap2Choice::PlaceThree => (*game, Some(step)),
            choice => step.choose(choice, game)?,
        };
        let mut labels = Vec::new();
        for stone in decision.stones {
            game = game.play(stone)?;
            due = due.map(|step| step.after_a_stone(&game));
            labels.push(game.position().rules().label(stone));
        }
        let deed = match decision.choice {
            Swap2Choice::First => "takes the opener's side".to_owned(),
            Swap2Choice::Second => "takes the side that moves next".to_owned(),
            _ => format!("places {}", labels.join(", ")),
        };
        self.console.say(format_args!("The computer ({}) {deed}.", computer.mark))?;
        Ok((game, due))
    }

    /// Asks until a stone is placed or a choice is made. `None` if the player leaves.
    fn humans_step(
        &mut self,
        game: &Game,
        step: Swap2Step,
    ) -> Result<Option<Progress>, Box<dyn Error>> {
        self.console.show(game.position())?;
        let prompt = prompt(game, step);
        while let Some(answer) = self.console.ask(&prompt)? {
            let progress = match answer.as_str() {
                "hint" | "why" | "undo" => {
                    Err(format!("There is no {answer} until the sides are chosen."))
                }
                cell if step.choices().is_empty() => {
                    play_typed(game, cell).map(|next| (next, Some(step.after_a_stone(&next))))
                }
                choice => {
                    let chosen = choice.parse().and_then(|choice| step.choose(choice, game));
                    chosen.map_err(|_| "That is not one of the choices.".to_owned())
                }
            };
            match progress {
                Ok(progress) => return Ok(Some(progress)),
                Err(remark) => self.console.say(remark)?,
            }
        }
        Ok(None)
    }
}

fn prompt(game: &Game, step: Swap2Step) -> String {
    let actor = step.actor(game);
    let opener = game.position().first();
    let other = opener.opponent();
    let first = format!("first (the {opener} stones)");
    let second = format!("second (the {other} stones, which move next)");
    match step {
        Swap2Step::PlaceThree | Swap2Step::PlaceTwo => {
            let number = game.moves().len() + 1;
            let last = game.moves().len() + step.stones_left(game);
            let mark = game.position().turn().unwrap_or(opener);
            format!("{actor} places stone {number} of {last}, an {mark}: ")
        }
        Swap2Step::ChooseAfterThree => format!("{actor} chooses {first}, {second} or place two: "),
        Swap2Step::ChooseAfterFive => format!("{actor} chooses {first} or {second}: "),
    }
}
