//! How the parts of a reply that serde does not know are written, for a link that has only bytes.

pub mod frame {
    use jamjack_render::Frame;
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serialize, Serializer};
    use serde_bytes::{ByteBuf, Bytes};

    pub fn serialize<S: Serializer>(
        frame: &Option<Frame>,
        serializer: S,
    ) -> Result<S::Ok, S::Error> {
        let parts = frame.as_ref().map(
            |Frame {
                 header,
                 batches,
                 regions,
                 resolution,
             }| {
                let lists = [
                    bytemuck::bytes_of(header),
                    bytemuck::cast_slice(batches),
                    bytemuck::cast_slice(regions),
                ];
                (lists.map(Bytes::new), resolution)
            },
        );
        parts.serialize(serializer)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(
        deserializer: D,
    ) -> Result<Option<Frame>, D::Error> {
        let parts = Option::<([ByteBuf; 3], f32)>::deserialize(deserializer)?;
        let Some(([header, batches, regions], resolution)) = parts else {
            return Ok(None);
        };
        Ok(Some(Frame {
            header: bytemuck::try_pod_read_unaligned(&header).map_err(D::Error::custom)?,
            batches: bytemuck::pod_collect_to_vec(&batches),
            regions: bytemuck::pod_collect_to_vec(&regions),
            resolution,
        }))
    }
}

/// As its age, since the two ends may count from different moments.
pub mod instant {
    use serde::{Deserialize, Deserializer, Serialize, Serializer};
    use std::time::Duration;
    use web_time::Instant;

    pub fn serialize<S: Serializer>(instant: &Instant, serializer: S) -> Result<S::Ok, S::Error> {
        instant.elapsed().serialize(serializer)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Instant, D::Error> {
        let now = Instant::now();
        Ok(now
            .checked_sub(Duration::deserialize(deserializer)?)
            .unwrap_or(now))
    }
}

pub mod state_tree {
    use jamjack_state::Value;
    use serde::{Deserialize, Deserializer, Serialize, Serializer};
    use serde_bytes::ByteBuf;

    pub fn serialize<S: Serializer>(
        state: &Option<Value>,
        serializer: S,
    ) -> Result<S::Ok, S::Error> {
        state
            .as_ref()
            .map(|state| ByteBuf::from(state.to_bytes()))
            .serialize(serializer)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(
        deserializer: D,
    ) -> Result<Option<Value>, D::Error> {
        Ok(Option::<ByteBuf>::deserialize(deserializer)?
            .and_then(|bytes| Value::parse(&bytes).ok()))
    }
}

/// In one piece, and not a byte at a time.
pub mod snapshot {
    use serde::{Deserialize, Deserializer, Serializer};
    use std::sync::Arc;

    pub fn serialize<S: Serializer>(bytes: &Arc<[u8]>, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_bytes(bytes)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Arc<[u8]>, D::Error> {
        Ok(<&[u8]>::deserialize(deserializer)?.into())
    }
}
