use std::sync::Arc;

use super::{room::Refusal, store::StoreError};

/// Why a request to a room failed.
#[derive(Clone, Debug)]
pub(crate) enum RoomError {
    NotFound,
    Refused(Refusal),
    SearchCancelled,
    TooManyRooms,
    TooManyStreams,
    Store(Arc<StoreError>),
}

impl From<StoreError> for RoomError {
    fn from(error: StoreError) -> Self {
        Self::Store(Arc::new(error))
    }
}

impl From<Refusal> for RoomError {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(refusal)
    }
}
