use crate::rig::*;

/// Delivers everything, answering each number with the events that `answer` gives.
fn deliver(step: &mut Step, answer: impl Fn(u32) -> Vec<u32>) -> Result<Vec<String>, SceneError> {
    let mut seen = Vec::new();
    Step::deliver_all(step, |step, event| {
        if let Some(&number) = event.get::<u32>() {
            seen.push(number.to_string());
            answer(number).into_iter().for_each(|next| step.raise(next));
        }
        seen.extend(event.get::<&str>().map(|word| word.to_string()));
        Ok::<_, SceneError>(())
    })?;
    Ok(seen)
}

#[test]
fn events_of_all_types_come_in_the_order_raised() {
    let mut step = Step::default();
    step.raise(1u32);
    step.raise("word");
    step.raise(2u32);
    let seen = deliver(&mut step, |n| if n < 10 { vec![n * 10] } else { vec![] }).unwrap();
    assert_eq!(seen, ["1", "word", "2", "10", "20"]);
    assert!(deliver(&mut step, |_| vec![]).unwrap().is_empty());
}

#[test]
fn a_long_chain_that_ends_is_allowed() {
    let mut step = Step::default();
    step.raise(9_999u32);
    assert_eq!(
        deliver(&mut step, |n| n.checked_sub(1).into_iter().collect()).unwrap().len(),
        10_000
    );
}

#[test]
fn a_chain_that_never_ends_is_stopped_and_named() {
    for fan_out in [1, 2, 5000] {
        let mut step = Step::default();
        step.raise("bystander");
        step.raise(0u32);
        let message = deliver(&mut step, |n| vec![n; fan_out]).unwrap_err().to_string();
        assert!(message.starts_with("a chain of u32 events never ends"), "{message}");
        assert!(deliver(&mut step, |_| vec![]).unwrap().is_empty());
    }
}
