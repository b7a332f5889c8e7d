// The finished frame, stretched over its place in the window.

// x, y, width and height.
@group(0) @binding(0) var<uniform> place: vec4f;
@group(0) @binding(1) var frame: texture_2d<f32>;

@vertex
fn corner(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return vec4f(vec2f(f32(index & 1u), f32(index >> 1u)) * 2.0 - 1.0, 0.0, 1.0);
}

fn texel(at: vec2f) -> vec4f {
    return textureLoad(frame, vec2u(clamp(at, vec2f(0.0), vec2f(textureDimensions(frame)) - 1.0)), 0);
}

@fragment
fn pixel(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let offset = position.xy - place.xy;
    if any(offset < vec2f(0.0)) || any(offset > place.zw) {
        return vec4f(0.0, 0.0, 0.0, 1.0);
    }
    let at = offset * (vec2f(textureDimensions(frame)) / place.zw) - 0.5;
    let low = floor(at);
    let share = at - low;
    let top = mix(texel(low), texel(low + vec2f(1.0, 0.0)), share.x);
    return mix(top, mix(texel(low + vec2f(0.0, 1.0)), texel(low + 1.0), share.x), share.y);
}
