// Quads of the atlas. The CPU's painter in the raster crate does just the same.

struct Layer {
    // In pixels of the frame.
    corner: vec2f,
    screen_size: vec2f,
    // Only x is used. The rest pads the uniform to a multiple of 16 bytes, as WebGL needs.
    opacity: vec4f,
}

@group(0) @binding(0) var<uniform> layer: Layer;
@group(0) @binding(1) var atlas: texture_2d<f32>;

// All but the position are the same at a quad's four corners.
struct Vertex {
    @builtin(position) position: vec4f,
    // The quad's centre and size, in pixels of the frame.
    @location(0) @interpolate(flat, either) place: vec4f,
    // The corner and size of its glyph in the atlas. A width of 0 means that it has none.
    @location(1) @interpolate(flat, either) source: vec4u,
    @location(2) @interpolate(flat, either) ink: vec4f,
    // With its alpha multiplied in.
    @location(3) @interpolate(flat, either) paper: vec4f,
    // The cosine and sine of its angle.
    @location(4) @interpolate(flat, either) rotation: vec2f,
    @location(5) @interpolate(flat, either) flip: u32,
}

const FLIP_HORIZONTAL = 1u;
const FLIP_VERTICAL = 2u;
const FLIP_DIAGONAL = 4u;

const TAU = 6.2831853;
// An angle is in these parts of a whole turn.
const ANGLE_STEPS = 65536.0;
// Keeps a pixel that falls just on the edge between two texels from being rounded either way.
const BIAS = 0.002;

fn rotate(rotation: vec2f, point: vec2f) -> vec2f {
    return vec2f(rotation.x * point.x - rotation.y * point.y, rotation.y * point.x + rotation.x * point.y);
}

fn premultiply(color: vec4f) -> vec4f {
    return vec4f(color.rgb * color.a, color.a);
}

@vertex
fn vertex_main(
    @builtin(vertex_index) index: u32,
    // The quad's corner in the layer, and its size.
    @location(0) place: vec4f,
    @location(1) source: vec4u,
    @location(2) ink: vec4f,
    @location(3) paper: vec4f,
    @location(4) flip_and_angle: vec2u,
) -> Vertex {
    let size = place.zw;
    let center = layer.corner + place.xy + size / 2.0;
    let flip = flip_and_angle.x;
    let angle = flip_and_angle.y;

    // A GPU's sine and cosine are not exact, and an upright quad must be.
    let in_radians = f32(angle) * TAU / ANGLE_STEPS;
    let rotation = select(vec2f(cos(in_radians), sin(in_radians)), vec2f(1.0, 0.0), angle == 0u);

    // The two bits of the index say which corner this is.
    let unit_corner = vec2f(f32(index & 1u), f32(index >> 1u));
    let pixel = center + rotate(rotation, (unit_corner - 0.5) * size);
    // Clip space runs from -1 to 1, with y upwards.
    let clip = (pixel / layer.screen_size * 2.0 - 1.0) * vec2f(1.0, -1.0);
    return Vertex(vec4f(clip, 0.0, 1.0), vec4f(center, size), source, ink, premultiply(paper), rotation, flip);
}

// The atlas's texel for this pixel of the quad.
fn glyph_texel(quad: Vertex) -> vec4f {
    let undo_rotation = quad.rotation * vec2f(1.0, -1.0);
    let from_center = rotate(undo_rotation, quad.position.xy - quad.place.xy);

    // From 0 to 1 across the glyph.
    var uv = from_center / quad.place.zw + 0.5;
    let is_mirrored = vec2<bool>((quad.flip & FLIP_HORIZONTAL) != 0u, (quad.flip & FLIP_VERTICAL) != 0u);
    uv = select(uv, 1.0 - uv, is_mirrored);
    uv = select(uv, uv.yx, (quad.flip & FLIP_DIAGONAL) != 0u);

    let source_size = vec2f(quad.source.zw);
    let texel = clamp(uv * source_size + BIAS, vec2f(0.0), source_size - 1.0);
    return textureLoad(atlas, quad.source.xy + vec2u(texel), 0);
}

@fragment
fn fragment_main(quad: Vertex) -> @location(0) vec4f {
    var glyph = vec4f(0.0);
    let has_glyph = quad.source.z != 0u;
    if has_glyph {
        glyph = glyph_texel(quad) * quad.ink;
    }
    let over_paper = premultiply(glyph) + quad.paper * (1.0 - glyph.a);
    return over_paper * layer.opacity.x;
}
