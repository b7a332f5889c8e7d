//! Scaling pictures. A terminal shows a 64-pixel tile in 4 pixels, so each new pixel must average all that it covers.

use runegrid_core::{Color, Picture, Pixel, Point, Rect, Size};

/// For a scale that is not a whole number, a picture is enlarged to this many times the wanted size and then
/// averaged.
const SUPERSAMPLING: i32 = 4;

/// The `source` pixels of `sheet`, averaged down to `size` with a box filter. A side that would grow stays as it is.
#[doc(alias = "downscale")]
pub fn shrink(sheet: &Picture, source: Rect, size: Size) -> Picture {
    let source = source.intersection(sheet.area());
    let size = Size::new(size.width.min(source.width), size.height.min(source.height));
    if size == source.size() {
        return crop(sheet, source);
    }

    // Where the top-left corner of a new pixel lies in the sheet.
    let corner_in_sheet = |at: Point| {
        let x = rescale(at.x, size.width, source.width);
        let y = rescale(at.y, size.height, source.height);
        source.corner() + (x, y)
    };
    let mut small = Picture::new(size);
    for at in small.area().points() {
        let covered = Rect::from_min_max(corner_in_sheet(at), corner_in_sheet(at + (1, 1)));
        small.set(at, average(sheet, covered));
    }
    small
}

/// Scales `position` from a side of length `from` to a side of length `to`, rounding down.
#[inline]
pub(crate) fn rescale(position: i32, from: i32, to: i32) -> i32 {
    (i64::from(position) * i64::from(to) / i64::from(from)) as i32
}

/// The mean colour of `area`, which must lie within `sheet`. It is weighted by alpha, or the colour of invisible pixels would
/// stain the edges.
fn average(sheet: &Picture, area: Rect) -> Color {
    let mut sums = [0_u64; 3];
    let mut total_alpha = 0_u64;
    for y in area.rows() {
        for &[red, green, blue, alpha] in row_of(sheet, area, y) {
            let alpha = u64::from(alpha);
            sums[0] += u64::from(red) * alpha;
            sums[1] += u64::from(green) * alpha;
            sums[2] += u64::from(blue) * alpha;
            total_alpha += alpha;
        }
    }
    if total_alpha == 0 {
        return Color::TRANSPARENT;
    }

    let [red, green, blue] = sums.map(|sum| ((sum + total_alpha / 2) / total_alpha) as u8);
    Color::rgba(red, green, blue, (total_alpha / area.size().area()) as u8)
}

/// A copy of `area`, which must lie within `sheet`.
pub(crate) fn crop(sheet: &Picture, area: Rect) -> Picture {
    let mut cropped = Picture::new(area.size());
    let rows = cropped.pixels_mut().chunks_mut(area.width.max(1) as usize);
    for (y, row) in area.rows().zip(rows) {
        row.copy_from_slice(row_of(sheet, area, y));
    }
    cropped
}

/// The pixels of `area` in row `y` of `sheet`.
fn row_of(sheet: &Picture, area: Rect, y: i32) -> &[Pixel] {
    let start = y as usize * sheet.size().width as usize + area.x as usize;
    &sheet.pixels()[start..start + area.width as usize]
}

/// Scales `picture` to `size`. It stays crisp if `size` is a whole multiple of its own size, and is averaged otherwise.
pub(crate) fn resized(picture: Picture, size: Size) -> Picture {
    let old_size = picture.size();
    if old_size == size {
        return picture;
    }
    if old_size.area() == 0 {
        return Picture::new(size);
    }

    let x_factor = enlargement(old_size.width, size.width);
    let y_factor = enlargement(old_size.height, size.height);
    let mut large = Picture::new((old_size.width * x_factor, old_size.height * y_factor));
    for y in large.area().rows() {
        for x in large.area().columns() {
            large.set((x, y), picture.get((x / x_factor, y / y_factor)));
        }
    }
    shrink(&large, large.area(), size)
}

/// The whole factor to enlarge a side by, before it is shrunk to `to`.
fn enlargement(from: i32, to: i32) -> i32 {
    if to % from == 0 { to / from } else { (SUPERSAMPLING * to + from - 1) / from }
}
