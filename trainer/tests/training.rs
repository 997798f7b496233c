use trainer::{Progress, Round, RowTrainer, UltimateTrainer, train};

#[test]
fn a_tiny_run_of_tuning_learns_the_same_weights_each_time_and_refuses_a_wrong_file() {
    for learn in [train::<RowTrainer>, train::<UltimateTrainer>] {
        let run = |start| {
            let (round, mut files) =
                (Round { games: 12, budget: 2, kept: 24, passes: 2 }, Vec::new());
            let mut learnt = |weights: &[u8]| files.push(weights.to_vec());
            learn(start, &[round; 2], Progress { step: &|| (), learnt: &mut learnt })
                .map(|()| files)
        };
        let files = run(None).unwrap();
        assert!(files[0] != files[1] && files == run(None).unwrap());
        assert!(run(Some(files[1][1..].to_vec())).is_err());
    }
}
