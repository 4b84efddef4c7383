//! Windows's file of icons. The build script includes this file too.

const HEADER_BYTES: usize = 6;
const ENTRY_BYTES: usize = 16;

/// Takes square PNGs of up to 256 pixels, each with its side.
pub fn encode(images: &[(u32, Vec<u8>)]) -> Vec<u8> {
    let mut file = vec![0, 0, 1, 0];
    file.extend((images.len() as u16).to_le_bytes());
    let mut offset = HEADER_BYTES + ENTRY_BYTES * images.len();
    for (side, png) in images {
        // A side of 256 is written as 0. There is no palette, one plane and 32 bits to a pixel.
        file.extend([*side as u8, *side as u8, 0, 0, 1, 0, 32, 0]);
        file.extend((png.len() as u32).to_le_bytes());
        file.extend((offset as u32).to_le_bytes());
        offset += png.len();
    }
    images.iter().for_each(|(_, png)| file.extend(png));
    file
}
