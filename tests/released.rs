//! A program written against the first release, which uses every item that it made public.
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
    assert_eq!(game.previous().and_then(|game| game.previous()), Some(Game::from(*game.start())));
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
