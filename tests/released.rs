//! A program written against the releases, which uses every item that they made public.
//!
//! It is frozen: add to it with a release, and never change what is here. cargo-semver-checks
//! cannot stand in for it, because it does not follow a re-export into another crate.

use std::{
    error::Error,
    fmt::{Debug, Display},
    hash::Hash,
    net::SocketAddr,
    panic::{RefUnwindSafe, UnwindSafe},
    process::ExitCode,
    str::FromStr,
    time::Duration,
};

use serde::{Serialize, de::DeserializeOwned};
use serde_json::json;
use tictactoe::{
    Analysis, Board, Cell, CellRef, CellSet, Game, GameIdError, ImpossibleBoard, Level, Mark,
    MoveAnalysis, MoveError, MoveReview, Outcome, ParseBoardError, ParseLevelError, ParseMarkError,
    Position, Rules, RulesError, Solver, Status, Verdict, run_command,
    server::{Clock, Config, Server, StartError},
};
use utoipa::ToSchema;

/// Compiles only if each type has the traits.
macro_rules! implement {
    ([$($bounds:tt)*]: $($types:ty),*) => {{
        fn check<T: $($bounds)*>() {}
        $(check::<$types>();)*
    }};
}

const _: fn() = || {
    implement!([Copy + Debug + Eq + Hash + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe]:
        Board, Cell, CellSet, Game, Level, Mark, Outcome, Position, Rules, Status, Verdict);
    implement!([Copy + Debug + Eq + Send + Sync]: CellRef, MoveAnalysis, MoveReview);
    implement!([Copy + Eq + Error + Send + Sync]:
        GameIdError, ImpossibleBoard, MoveError, ParseLevelError, ParseMarkError, RulesError);
    implement!([Clone + Eq + Error + Send + Sync]: ParseBoardError);
    implement!([Error + Send + Sync]: StartError);
    implement!([Clone + Debug + Eq + Send + Sync]: Analysis);
    implement!([Debug + Default + Send + Sync + UnwindSafe]: Solver);
    implement!([Clone + Debug + Default + Send + Sync]: Clock);
    implement!([clap::Parser + clap::Args + Send + Sync]: Config);
    implement!([Send]: Server);
    implement!([Ord]: Cell, CellSet, Outcome);
    implement!([Default]: CellSet, Level, Mark);
    implement!([Display]: Board, Cell, CellRef, Level, Mark, Outcome);
    implement!([Serialize]: Cell, CellSet, Level, Mark, Verdict);
    implement!([DeserializeOwned + FromStr<Err = ParseMarkError>]: Mark);
    implement!([FromStr<Err = ParseLevelError>]: Level);
    implement!([FromStr<Err = ParseBoardError>]: Board);
    implement!([ToSchema]: Level, Mark, Verdict);
    implement!([From<i64> + From<Cell>]: CellRef);
    implement!([From<Cell> + FromIterator<Cell> + FromIterator<CellSet>]: CellSet);
    let _: fn() -> ExitCode = run_command;
};

#[test]
fn rules_cells_and_boards() -> Result<(), Box<dyn Error>> {
    let rules: Rules = Rules::new(4_i64, Some(3_i64))?;
    let shapes: Vec<(u8, u8)> = Rules::ALL.iter().map(|r| (r.size(), r.win_length())).collect();
    assert_eq!(shapes, [(3, 3), (4, 3), (4, 4), (5, 3), (5, 4), (5, 5)]);
    let lines: &'static [CellSet] = Rules::CLASSIC.lines();
    assert_eq!((lines.len(), json!(lines[0])), (8, json!([1, 2, 3])));

    let cell: Cell = rules.cell(CellRef::RowCol(2, 3)).ok_or("no cell")?;
    assert_eq!((cell.number(), cell.index(), rules.row_col(cell)), (7_u8, 6_usize, (2_u8, 3_u8)));
    assert_eq!([rules.cell(CellRef::Index(6)), rules.cell(CellRef::Number(7))], [Some(cell); 2]);
    let rest: CellSet = rules.cells() - cell - CellSet::default();
    assert_eq!(
        (rest.len(), rest.contains(cell), (rest & cell.into()).is_empty()),
        (15, false, true)
    );
    assert_eq!((rest | cell | rest, rest.first()), (rules.cells(), rest.iter().clone().next()));

    let board: Board = "XO-/-X-/---".parse()?;
    assert_eq!((board.size(), board.taken().len(), board.cells_of(Mark::O).len()), (3_u8, 3, 1));
    assert_eq!(board.marks().nth(cell.index()), Some(board.mark_at(cell)));
    assert_eq!(("o".parse::<Mark>()?.opponent(), json!(Mark::X)), (Mark::X, json!("X")));
    Ok(())
}

#[test]
fn games_bots_and_the_solver() -> Result<(), Box<dyn Error>> {
    let game: Game = Game::new(Rules::CLASSIC, Mark::X).play(5)?.play(1)?;
    assert_eq!((game.id().as_str(), Game::from_id("ARsCBABZH7Ib")?), ("ARsCBABZH7Ib", game));
    assert_eq!(game.last_move(), Some((Mark::O, game.moves()[1])));
    assert_eq!(
        game.previous().and_then(|game| game.previous()),
        Some(Game::try_from(*game.start()).unwrap())
    );
    assert!(game.svg().starts_with("<svg"));

    let now: &Position = game.position();
    assert_eq!(Position::new(now.rules(), now.board(), Some(now.first()), now.turn())?, *now);
    assert_eq!((now.winner(), now.winning_cells().len(), now.legal_moves().len()), (None, 0, 7));
    match Position::empty(Rules::CLASSIC, Mark::O).play(5)?.status() {
        Status::InProgress { turn } => assert_eq!(turn, Mark::X),
        Status::Won { winner: _, cells: _ } | Status::Draw => unreachable!(),
    }

    let mut solver = Solver::without_book();
    let analysis: Analysis = solver.analyse(&now.play(2)?);
    let MoveAnalysis { cell, outcome, verdict, .. } = analysis.moves()[0];
    assert_eq!(
        (Some(outcome), verdict, outcome.plies()),
        (analysis.outcome(), Verdict::Best, None::<u8>)
    );
    assert_eq!((analysis.best_moves(), cell.number()), (cell.into(), 8));
    assert!(solver.nodes() > 0_u64);
    let review: Vec<MoveReview> = Solver::new().review(&game.play(2)?.play(3)?);
    let MoveReview { mark, cell, verdict, before, after, best_moves, .. } = review[3];
    assert_eq!((mark, cell.number(), json!(best_moves)), (Mark::O, 3, json!([8])));
    match (verdict, before, after) {
        (Verdict::Blunder, Outcome::Draw, Outcome::Loss { plies }) => assert_eq!(plies, 2_u8),
        (
            Verdict::Best | Verdict::Inaccuracy | Verdict::Blunder,
            Outcome::Win { plies: _ } | Outcome::Draw | Outcome::Loss { .. },
            _,
        ) => unreachable!(),
    }

    assert_eq!(Level::ALL, [Level::Easy, Level::Medium, Level::Classic, "hard".parse()?]);
    let choice: Option<Cell> = Level::Hard.choose(&now.play(2)?, Some(1_u32), &mut solver);
    assert_eq!(json!(choice), 8);
    Ok(())
}

#[test]
fn errors() {
    use ImpossibleBoard::*;
    use ParseBoardError::*;

    assert_eq!(Rules::new(2, None), Err(RulesError::Size));
    assert_eq!(Rules::new(3, Some(4)), Err(RulesError::WinLength { size: 3 }));
    let (game, named) = (Game::new(Rules::CLASSIC, Mark::X).play(1).unwrap(), CellRef::Number(10));
    assert_eq!(game.play(named), Err(MoveError::OutOfRange { named, size: 3 }));
    assert_eq!(game.play(1), Err(MoveError::Taken(game.moves()[0])));
    assert_eq!(Game::from_id("ARsCBABZH7Ic"), Err(GameIdError::Damaged));
    for (text, error) in [
        ("XO", CellCount(2)),
        ("XO-/---", RowCount(2)),
        ("XO-/--/---", RowLength { row: 2, cells: 2, rows: 3 }),
        ("XO--Z---O", UnknownSymbol("\"Z\"".into())),
        ("XO--.---O", MixedBlanks("\"-\"".into(), "\".\"".into())),
        ("X - O - X", AmbiguousSpaces),
        ("X0--X---0", ZeroAmongLetters),
        ("X7--X---O", StrayNumber(7)),
        ("[1,2,0,0,1,0,0,0,-1]", MixedNumbers),
    ] {
        assert_eq!(text.parse::<Board>(), Err(error), "{text}");
    }
    let x = Mark::X;
    let _ = (NotABoard, MoveError::GameOver);
    let _ = [GameIdError::TooLong, GameIdError::UnknownVersion(0), GameIdError::Illegal];
    let _ = [
        WrongSize,
        TooFarAhead(x),
        TwoWinners,
        PlayedOnAfterWin(x),
        SeparateLines(x),
        WrongFirst(x),
        WrongTurn(x),
    ];
}

#[tokio::test]
async fn the_server_with_every_flag() -> Result<(), Box<dyn Error>> {
    let flags = "--host 127.0.0.1 --port 0 --workers 1 --store off --solver-threads 1 --solver-queue 1 \
        --solver-deadline-ms 1 --rate-limit 1 --room-creations-per-hour 1 --max-rooms 1 --max-streams 1 \
        --trusted-proxy 10.0.0.0/8 --cors-origin * --log-format json --access-log";
    let (config, clock): (Config, _) =
        (Config::from_flags(flags.split_whitespace())?, Clock::default());
    let server: Server = Server::bind(&config, clock.clone())?;
    clock.advance(Duration::from_secs(1));
    let address: SocketAddr = server.address();
    assert!(address.ip().is_loopback());
    Ok(server.run_until(async {}).await?)
}

/// What release 1.1 added.
mod since_1_1 {
    use tictactoe::{
        Bot, Evaluation, ParseSkillError, ParseVariantError, Preset, Shape, Skill, SubBoard,
        Unsolved, Variant, generate_book, generate_book_with,
        question::{Analyse, Choose, Cost, Evaluate, Paint, Question, Review, Stopped},
        strongest_move,
    };

    use super::*;

    const _: fn() = || {
        implement!([Copy + Debug + Eq + Hash + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe]:
            Bot, Shape, Skill, SubBoard, Variant);
        implement!([Copy + Debug + Eq + Send + Sync]: Cost, Preset);
        implement!([Copy + Eq + Error + Send + Sync]:
            ParseSkillError, ParseVariantError, Stopped, Unsolved);
        implement!([Clone + Debug + PartialEq + Send + Sync]: Evaluation);
        implement!([Question + Send + Sync]: Analyse, Choose, Evaluate, Paint, Review);
        implement!([Ord]: Cost, Skill);
        implement!([Default]: Analysis, ParseLevelError, Variant);
        implement!([Display]: Shape, Skill, Variant);
        implement!([FromStr<Err = ParseSkillError>]: Skill);
        implement!([FromStr<Err = ParseVariantError>]: Variant);
        let _: fn() -> Vec<u8> = generate_book;
        let _ = || -> Vec<u8> { generate_book_with(|_: usize, _: usize| ()) };
    };

    #[test]
    fn shapes_variants_and_pictures() -> Result<(), Box<dyn Error>> {
        let shape: Shape = Shape::new(7_i64, 6_i64).ok_or("no shape")?;
        assert_eq!((shape.width(), shape.height(), Shape::SIDES), (7_u8, 6_u8, 3_u8..=15));
        let rules: Rules = Rules::custom(shape, Some(4_i64), Variant::Standard)?;
        assert_eq!(
            (rules.shape(), rules.variant(), rules.is_solved()),
            (shape, "standard".parse()?, false)
        );
        let cell: Cell = rules.labelled("B1").ok_or("no cell")?;
        assert_eq!((cell.number(), rules.label(cell)), (2, String::from("b1")));
        assert_eq!(Rules::CLASSIC.label(cell), "2");

        let known = [Variant::Standard, Variant::Misere, Variant::Vanishing, Variant::Ultimate];
        assert_eq!(Variant::ALL[..4], known);
        assert_eq!((known[3].name(), known[3].default_shape().width()), ("ultimate", 9));
        assert_eq!(known.map(Variant::starts_from_a_board), [true, true, false, false]);
        let Preset { name, title, description, rules: classic, .. } = Preset::ALL[0];
        assert_eq!(
            (name, title, description.is_empty(), classic),
            ("3x3", "3×3", false, Rules::CLASSIC)
        );

        let wide = Shape::new(4, 3);
        let board: Board = Board::read("X---/----/----", wide)?;
        assert_eq!(
            (Board::read_json(&json!("X-----------"), wide)?, Some(board.shape())),
            (board, wide)
        );
        assert_eq!(Board::from_json(&json!(["X--", "---", "---"]))?.taken().len(), 1);

        let game = Game::new(Rules::custom(known[3].default_shape(), None, known[3])?, Mark::X)
            .play(41)?;
        match game.position().sub_boards().ok_or("no sub-boards")?[4] {
            SubBoard::Open => assert_eq!(game.position().vanishing_cell(), None::<Cell>),
            SubBoard::Won(Mark::X | Mark::O) | SubBoard::Drawn => unreachable!(),
        }
        assert_eq!(game.previous_id(), game.previous().map(|game| game.id()));
        let (text, emoji, png): (String, String, Vec<u8>) =
            (game.position().text(), game.position().emoji(), game.png());
        assert!(text.contains('X') && emoji.contains('❌') && png.starts_with(b"\x89PNG"));
        assert!(!Level::Hard.description().is_empty());
        Ok(())
    }

    /// Callers may have questions of their own.
    struct Own;

    impl Question for Own {
        type Answer = ();

        fn cost(&self) -> Cost {
            Cost::LookUp
        }

        fn answer(&self, _: &mut Solver, _: &dyn Fn() -> bool) -> Result<(), Stopped> {
            Err(Stopped)
        }
    }

    #[test]
    fn bots_and_questions() -> Result<(), Box<dyn Error>> {
        let game = Game::new(Rules::CLASSIC, Mark::X).play(1)?;
        let (now, mut solver, centre) =
            (*game.position(), Solver::for_look_ups(), Rules::CLASSIC.cell(5));
        let bot = Bot::Skill(Skill::new(10_i64).ok_or("no skill")?);
        match bot {
            Bot::Skill(skill) => assert_eq!((skill, skill.get()), (Skill::MAX, 10_u8)),
            Bot::Level(_) => unreachable!(),
        }
        assert_eq!(
            [bot.choose(&now, Some(1_u32), &mut solver), strongest_move(&now, &|| true)],
            [centre; 2]
        );

        let evaluation: Evaluation = solver.evaluate(&now).ok_or("the game is over")?;
        let Evaluation { outcome, score, line, .. } = evaluation.clone();
        assert_eq!(
            (outcome.map(Outcome::score), score, line.first().copied()),
            (Some(0.5), 0.5_f64, centre)
        );
        let (analysis, review): (Analysis, Vec<MoveReview>) =
            (solver.try_analyse(&now)?, solver.try_review(&game)?);
        assert_eq!(Analyse::new(now)?.answer(&mut solver, &|| true)?, analysis);
        assert_eq!(Review::new(game)?.answer(&mut solver, &|| true)?, review);
        assert_eq!(Evaluate(now).answer(&mut solver, &|| true)?, Some(evaluation));
        assert_eq!(Choose::new(now, bot, None).answer(&mut solver, &|| true)?, centre);
        let png: Vec<u8> = Paint(game).answer(&mut solver, &|| true)?;
        assert_eq!((png, Own.answer(&mut solver, &|| true)), (game.png(), Err(Stopped)));
        match Evaluate(now).cost() {
            Cost::LookUp | Cost::Picture => Ok(()),
            Cost::Search | Cost::LongSearch => unreachable!(),
        }
    }

    #[test]
    fn errors_and_flags() -> Result<(), Box<dyn Error>> {
        let (shape, named) = (Shape::new(5, 3).ok_or("no shape")?, CellRef::Number(16));
        assert_eq!(
            Rules::custom(shape, None, Variant::Misere),
            Err(RulesError::Variant(Variant::Misere))
        );
        let game = Game::new(Rules::custom(shape, None, Variant::Standard)?, Mark::X);
        assert_eq!(game.play(named), Err(MoveError::OffRectangle { named, shape }));
        assert_eq!(Board::read("X--------", Some(shape)), Err(ParseBoardError::NotOfShape(shape)));
        let _ = ParseBoardError::TwoReadings(String::new(), String::new());
        let _ = (ImpossibleBoard::NeedsMoves(Variant::Ultimate), MoveError::WrongSubBoard);
        Config::from_flags(["--keep-alive", "1", "--base-path", "/games"])?;
        Ok(())
    }
}
