use crate::erased::{AnyBox, clone_reusing_memory};
use std::any::{Any, type_name};

/// An event of any type, on its way to the game. Ask it for the types that you handle.
///
/// ```
/// # use bluetick_scene::prelude::*;
/// #[derive(Clone)]
/// struct Scored(u32);
///
/// let mut step = Step::default();
/// step.raise(Scored(3));
///
/// let mut score = 0;
/// Step::deliver_all(&mut step, |_, event| {
///     if let Some(Scored(points)) = event.get() {
///         score += points;
///     }
///     Ok::<(), SceneError>(())
/// })?;
/// assert_eq!(score, 3);
/// # Ok::<(), SceneError>(())
/// ```
#[derive(Clone, Copy)]
pub struct Event<'a> {
    value: &'a dyn Any,
    type_name: &'static str,
}

impl<'a> Event<'a> {
    /// The event, if it is a `T`.
    pub fn get<T: 'static>(&self) -> Option<&'a T> {
        self.value.downcast_ref()
    }

    /// Whether the event is a `T`.
    pub fn is<T: 'static>(&self) -> bool {
        self.value.is::<T>()
    }
}

impl std::fmt::Debug for Event<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Event").field(&self.type_name).finish()
    }
}

/// Events in the order that they were raised. Each type has a list of its own, so that raising
/// one boxes nothing.
#[derive(Default)]
pub(crate) struct Queue {
    lists: Vec<EventList>,
    /// The lane of each event, and its place there.
    order: Vec<(usize, usize)>,
}
clone_reusing_memory!(Queue { lists, order });

struct EventList {
    /// A `Vec` of one type of event.
    events: AnyBox,
    get: fn(&AnyBox, usize) -> Event<'_>,
    clear: fn(&mut AnyBox),
}
clone_reusing_memory!(EventList { events, get, clear });

impl Queue {
    pub fn push<T: Clone + Send + Sync + 'static>(&mut self, event: T) {
        let known = self.lists.iter().position(|list| list.events.get::<Vec<T>>().is_some());
        let list = known.unwrap_or_else(|| {
            self.lists.push(EventList {
                events: AnyBox::new(Vec::<T>::new()),
                get: |events, index| Event {
                    value: &events.expect::<Vec<T>>()[index],
                    type_name: type_name::<T>(),
                },
                clear: |events| events.expect_mut::<Vec<T>>().clear(),
            });
            self.lists.len() - 1
        });
        let events = self.lists[list].events.expect_mut::<Vec<T>>();
        self.order.push((list, events.len()));
        events.push(event);
    }

    pub fn len(&self) -> usize {
        self.order.len()
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = Event<'_>> {
        self.order.iter().map(|&(list, index)| {
            let EventList { events, get, .. } = &self.lists[list];
            get(events, index)
        })
    }

    /// The type that most of the events have.
    pub fn commonest(&self) -> &'static str {
        let count = |list| self.order.iter().filter(|&&(other, _)| other == list).count();
        let list = (0..self.lists.len()).max_by_key(|&list| count(list)).map(|i| &self.lists[i]);
        list.map_or("", |list| (list.get)(&list.events, 0).type_name)
    }

    pub fn clear(&mut self) {
        self.lists.iter_mut().for_each(|list| (list.clear)(&mut list.events));
        self.order.clear();
    }
}
