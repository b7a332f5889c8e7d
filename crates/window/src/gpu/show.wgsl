// The finished frame, stretched over its area of the window.

// x, y, width and height, in pixels of the window.
@group(0) @binding(0) var<uniform> area: vec4f;
@group(0) @binding(1) var frame: texture_2d<f32>;

const BLACK = vec4f(0.0, 0.0, 0.0, 1.0);

// The corners of the whole window. The two bits of the index say which this is.
@vertex
fn vertex_main(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    let unit_corner = vec2f(f32(index & 1u), f32(index >> 1u));
    return vec4f(unit_corner * 2.0 - 1.0, 0.0, 1.0);
}

// Past the frame's edge, this is the texel at the edge.
fn texel(at: vec2f) -> vec4f {
    let last = vec2f(textureDimensions(frame)) - 1.0;
    return textureLoad(frame, vec2u(clamp(at, vec2f(0.0), last)), 0);
}

fn sample_bilinear(at: vec2f) -> vec4f {
    let top_left = floor(at);
    let fraction = at - top_left;
    let top = mix(texel(top_left), texel(top_left + vec2f(1.0, 0.0)), fraction.x);
    let bottom = mix(texel(top_left + vec2f(0.0, 1.0)), texel(top_left + vec2f(1.0, 1.0)), fraction.x);
    return mix(top, bottom, fraction.y);
}

@fragment
fn fragment_main(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let offset = position.xy - area.xy;
    let area_size = area.zw;
    if any(offset < vec2f(0.0)) || any(offset > area_size) {
        return BLACK;
    }
    let texels_per_pixel = vec2f(textureDimensions(frame)) / area_size;
    return sample_bilinear(offset * texels_per_pixel - 0.5);
}
