//! Reads the coach's words as a learner would, and replays them on the naive referee.

mod reader;

use std::sync::LazyLock;

use regex::Regex;
use tictactoe_engine::{Mark, Rules};

use crate::referee::Referee;
pub use reader::mirroring_is_safe;
use reader::{NUMBERS, Reader, board, covers, mark, number, sub_board};

/// It gets the groups of its phrase, and says whether they are true.
type Claim = fn(&mut Reader, &[&str]) -> bool;

/// `@` is a cell, `%` a mark, `#` a number, `~` a list of cells or runs, and `&` a sub-board.
const PHRASES: &[(&str, Claim)] = &[
    // These tell a move, and what follows is about that.
    (r"(?:^|Instead )% plays @", |r, w| r.plays_instead(w[1]) && r.mover() == mark(w[0])),
    (r"(?:could have won|[Tt]his wins for .) [^:]+: (?:first )?@", |r, w| r.plays_instead(w[0])),
    (r"@ (?:holds|looks)", |r, w| r.plays_instead(w[0])),
    (r"% can (?:win (?:in|within|at once)[^:]*:(?: first)?|answer at) @", |r, w| {
        r.answers(w[1]) && r.mover() == mark(w[0])
    }),
    (r"[Ii]f % plays @(?: \(.*?\))?, @", |r, w| {
        r.plays(w[1]) && r.mover() == mark(w[0]) && r.plays(w[2])
    }),
    (r"[Tt]hen @", |r, w| r.plays_the_only_defence() && r.plays(w[0])),
    (r"@ (?:is|leaves .'s|builds|joins|stops|does nothing|does not save|still|seems)", |r, w| {
        r.cell(w[0]) == r.played
    }),
    (r"(?:After|Playing) @", |r, w| r.cell(w[0]) == r.played),
    // Threats.
    (r"must block at ~", |r, w| r.defences().starts_with(&r.cells(w[0]))),
    (r"giving % # ways to win, (?:at|among them) ~", |r, w| {
        let cells = r.now().winning_cells(mark(w[0]));
        cells.len() == number(w[1]) && cells.starts_with(&r.cells(w[2])) && r.defences().is_empty()
    }),
    (r"% has # ways to win, (?:at|among them) ~ \(~\)", |r, w| {
        let cells = r.before.winning_cells(mark(w[0]));
        let stops_all = |&cell: &usize| r.before.after(cell).winning_cells(mark(w[0])).is_empty();
        cells.len() == number(w[1])
            && cells.starts_with(&r.cells(w[2]))
            && !cells.iter().any(stops_all)
            && r.each_run(w[3], |run| r.lacks_one(&r.before, run, mark(w[0])))
    }),
    (r"cannot stop the win|every move lets . win the game", |r, _| r.defences().is_empty()),
    (r"% can win at ~", |r, w| r.now().winning_cells(mark(w[0])).starts_with(&r.cells(w[1]))),
    (r"makes \w+ (?:in a line|with both ends free|threats at once) \(~\)", |r, w| {
        r.each_run(w[0], |run| r.lacks_one(r.now(), run, r.mover()))
    }),
    (r"blocks %'s threat \(~\)", |r, w| {
        r.each_run(w[1], |run| r.lacks_one(r.earlier(), run, mark(w[0])))
    }),
    (r"% has \w+ in a line \(~\)", |r, w| {
        r.each_run(w[1], |run| r.lacks_one(&r.before, run, mark(w[0])))
    }),
    (r"completes ~ and (?:wins|so loses)(?:[.;]|$)", |r, w| {
        r.cells(w[0]).iter().all(|cell| r.now().ending().1.contains(cell))
    }),
    (r"makes five \(~\)", |r, w| {
        r.holds(r.now(), &r.cells(w[0]), r.mover()) && r.now().ending().0.is_none()
    }),
    (r"did not block at ~, where % now wins", |r, w| {
        r.now().winning_cells(mark(w[1])).starts_with(&r.cells(w[0]))
    }),
    // Open twos and threes, and lines.
    (r"(?:makes|only|\) and) \w+ open #s? \(~\)(?: and \w+ open #s? \(~\))?(, and)?", |r, w| {
        // After "has", they are the opponent's.
        let (board, side) =
            if w[4].is_empty() { (r.now(), r.mover()) } else { (&r.before, r.mover().opponent()) };
        [0, 2].into_iter().filter(|&at| !w[at].is_empty()).all(|at| {
            r.each_run(w[at + 1], |run| run.len() == number(w[at]) && r.is_open(board, run, side))
        })
    }),
    (r"% has \w+ open #s? \(~\)", |r, w| {
        r.each_run(w[2], |run| run.len() == number(w[1]) && r.is_open(&r.before, run, mark(w[0])))
    }),
    (r"(?:blocks|spoils) %'s open #s? \(~\)", |r, w| {
        r.each_run(w[2], |run| {
            run.len() == number(w[1])
                && r.is_open(r.earlier(), run, mark(w[0]))
                && !r.is_open(r.now(), run, mark(w[0]))
        })
    }),
    (r"(?:leaves|did not stop) %'s open #s? \(~\)", |r, w| {
        r.each_run(w[2], |run| run.len() == number(w[1]) && r.is_open(r.now(), run, mark(w[0])))
    }),
    (r"lines up ~ with room", |r, w| {
        r.open_lines(r.now(), r.mover()).iter().any(|line| covers(line, &r.cells(w[0])))
            && r.holds(r.now(), &r.cells(w[0]), r.mover())
    }),
    (r"in the way of %'s ~", |r, w| {
        r.open_lines(r.earlier(), mark(w[0])).iter().any(|line| covers(line, &r.cells(w[1])))
            && r.holds(r.now(), &r.cells(w[1]), mark(w[0]))
    }),
    (r"spoils # of %'s lines", |r, w| r.begun_lines(r.last(), mark(w[1])) == number(w[0])),
    (r"lies on # lines? that % (?:can still|must not) fill", |r, w| {
        r.open_lines(r.earlier(), mark(w[1])).len() == number(w[0])
    }),
    (r"lies on only # lines? of \w+, and @ on #", |r, w| {
        r.lines(r.played).len() == number(w[0]) && r.lines(r.cell(w[1])).len() == number(w[2])
    }),
    (r"spoils # lines? that a side has begun, where @ does that for #", |r, w| {
        let begun = |cell| r.begun_lines(cell, Mark::X) + r.begun_lines(cell, Mark::O);
        begun(r.played) == number(w[0]) && begun(r.cell(w[1])) == number(w[2])
    }),
    (r"lies on no line", |r, _| {
        [Mark::X, Mark::O].iter().all(|&side| r.open_lines(r.earlier(), side).is_empty())
    }),
    // Renju.
    (r"is a foul and loses: (an? [a-z ]+) \(([^)]+)\)", |r, w| {
        r.now().foul().is_some() && r.is_foul(r.earlier(), r.last(), w[0], w[1])
    }),
    (
        r"(has|makes) four in a line \([^)]+\), and % cannot block at @, which would be (an? [a-z ]+) \(([^)]+)\)",
        |r, w| {
            // After "has", the four was there before the move.
            let board = if w[0] == "has" { &r.before } else { r.now() };
            board.turn == mark(w[1])
                && board.winning_cells(mark(w[1]).opponent()) == [r.cell(w[2])]
                && r.is_foul(board, r.cell(w[2]), w[3], w[4])
        },
    ),
    // Misère.
    (
        r"(leaves|\. ) ?% (?:has )?# safe cells?(?: \((all but )?~\)| \(every free one\))?",
        |r, w| r.are_safe(r.now(), w[1], w[2], w[3], w[4]),
    ),
    (r"% had # safe cells?(?: \((all but )?~\)| \(every free one\))?", |r, w| {
        r.are_safe(&r.before, w[0], w[1], w[2], w[3])
    }),
    (r"leaves % every free cell", |r, w| {
        r.are_safe(r.now(), w[0], &r.now().legal_moves().len().to_string(), "", "")
    }),
    (r"lets % mirror every move", |r, w| r.mover() == mark(w[0]) && mirroring_is_safe(r.now())),
    // Vanishing.
    (r"%'s @ vanishes", |r, w| {
        let cell = r.cell(w[1]);
        let goes = |pair: &[Referee]| {
            pair[0].board[cell] == Some(mark(w[0])) && pair[1].board[cell].is_none()
        };
        r.told.windows(2).any(goes) || goes(&[r.before.clone(), r.before.after(r.played)])
    }),
    (r"lines up ~ with %'s @", |r, w| {
        let line = [r.cells(w[0]), r.cells(w[2])].concat();
        let wins =
            |&reply: &usize| r.now().after(reply).winning_cells(r.mover()).contains(&r.cell(w[2]));
        r.lines(line[0]).iter().any(|whole| covers(whole, &line))
            && r.now().legal_moves().iter().all(wins)
    }),
    (r"waits for %'s @", |r, w| {
        let next = r.now().after(r.now().legal_moves()[0]);
        r.holds(r.now(), &r.cells(w[1]), mark(w[0])) && next.board[r.cell(w[1])].is_none()
    }),
    // Ultimate.
    (r"sends . to &", |r, w| {
        r.now().legal_moves().iter().all(|&cell| sub_board(cell) == board(w[0]))
    }),
    (r"sends . to a finished board", |r, _| {
        let named = r.last() / 9 % 3 * 3 + r.last() % 3;
        r.now().legal_moves().iter().all(|&cell| sub_board(cell) != named)
    }),
    (r"(?:which|it|\d) wins &", |r, w| {
        r.now().owner(board(w[0])) == Some(r.mover()) && r.earlier().owner(board(w[0])).is_none()
    }),
    (r"(?:where|and) @ wins the game", |r, w| {
        r.now().winning_cells(r.mover().opponent()).contains(&r.cell(w[0]))
    }),
    (r"(?:where|and) @ completes ~", |r, w| {
        let (cell, side) = (r.cell(w[0]), r.mover().opponent());
        let next = r.now().after(cell);
        r.now().legal_moves().contains(&cell)
            && r.holds(&next, &r.cells(w[1]), side)
            && next.owner(sub_board(cell)) == Some(side)
    }),
    (r"makes two in a row \(~\)", |r, w| {
        r.each_run(w[0], |run| r.wins_a_board_next(r.now(), run, r.mover()))
    }),
    (r"(?:where|leaves) %(?: has|'s) two in a row \(~\)", |r, w| {
        r.each_run(w[1], |run| r.wins_a_board_next(r.now(), run, mark(w[0])))
    }),
    (r"blocks %'s two in a row \(~\)", |r, w| {
        r.each_run(w[1], |run| {
            r.wins_a_board_next(r.earlier(), run, mark(w[0]))
                && !r.wins_a_board_next(r.now(), run, mark(w[0]))
        })
    }),
    (r"% needs only &", |r, w| {
        let mut won = r.before.clone();
        (0..81)
            .filter(|&cell| sub_board(cell) == board(w[1]))
            .for_each(|cell| won.board[cell] = Some(mark(w[0])));
        won.ending().0 == Some(mark(w[0]))
    }),
    // A length is the search's claim, which other tests hold to the line and to the solver.
    (r"(?:in|within) \d+ moves", |_, _| true),
];

static PATTERNS: LazyLock<Vec<Regex>> = LazyLock::new(|| {
    let pattern = |phrase: &str| {
        let phrase = phrase
            .replace('@', r"\b([a-t]?\d+)\b")
            .replace('%', "([XO])")
            .replace('#', &format!(r"\b({}|\d+)", NUMBERS.join("|")));
        let phrase = phrase.replace('~', r"([a-t]?\d+(?:(?:-|, | and | or )(?:[a-t]?\d+|more))*)");
        Regex::new(
            &phrase.replace('&', r"the ((?:top|bottom)(?: left| right)?|left|right|centre) board"),
        )
        .unwrap()
    };
    PHRASES.iter().map(|(phrase, _)| pattern(phrase)).collect()
});

/// Panics unless all that `text` says of the move `played` is true, and every cell in it has been
/// checked. It returns the phrases that it met.
pub fn assert_true(text: &str, rules: Rules, before: &Referee, played: usize) -> Vec<usize> {
    assert!(text.len() <= 300 && text.ends_with('.') && text.matches('.').count() <= 3, "{text}");
    static BEFORE_A_NUMBER: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"[Cc]ells? (\d)").unwrap());
    let text = BEFORE_A_NUMBER.replace_all(text, "$1");
    let mut found = Vec::new();
    for (nth, pattern) in PATTERNS.iter().enumerate() {
        found.extend(pattern.captures_iter(&text).map(|groups| (nth, groups)));
    }
    found.sort_by_key(|(_, groups)| groups.get_match().start());

    let told = vec![before.clone(), before.after(played)];
    let mut reader = Reader { rules, before: before.clone(), played, told };
    let mut unchecked = text.as_bytes().to_vec();
    for (nth, groups) in &found {
        let words: Vec<&str> =
            groups.iter().skip(1).map(|group| group.map_or("", |group| group.as_str())).collect();
        assert!(
            PHRASES[*nth].1(&mut reader, &words),
            "{:?} in {text:?} after {:?} and {played}",
            &groups[0],
            before.moves
        );
        unchecked[groups.get_match().range()].fill(b' ');
    }
    assert!(
        !unchecked.iter().any(u8::is_ascii_digit),
        "{text}\n{}",
        String::from_utf8_lossy(&unchecked)
    );
    found.into_iter().map(|(nth, _)| nth).collect()
}

/// The phrases that are not among those `met`.
pub fn unmet(met: &[usize]) -> Vec<&'static str> {
    (0..PHRASES.len()).filter(|nth| !met.contains(nth)).map(|nth| PHRASES[nth].0).collect()
}
