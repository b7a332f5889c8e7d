// Quads of the atlas. The CPU's painter in the raster crate does just the same.

struct Layer {
    corner: vec2f,
    screen: vec2f,
    opacity: vec4f,
}

@group(0) @binding(0) var<uniform> layer: Layer;
@group(0) @binding(1) var atlas: texture_2d<f32>;

struct Corner {
    @builtin(position) position: vec4f,
    @location(0) @interpolate(flat, either) place: vec4f,
    @location(1) @interpolate(flat, either) source: vec4u,
    @location(2) @interpolate(flat, either) ink: vec4f,
    @location(3) @interpolate(flat, either) paper: vec4f,
    @location(4) @interpolate(flat, either) turn: vec2f,
    @location(5) @interpolate(flat, either) flip: u32,
}

const BIAS = 0.002;

fn rotate(by: vec2f, point: vec2f) -> vec2f {
    return vec2f(by.x * point.x - by.y * point.y, by.y * point.x + by.x * point.y);
}

@vertex
fn corner(
    @builtin(vertex_index) index: u32,
    @location(0) place: vec4f,
    @location(1) source: vec4u,
    @location(2) ink: vec4f,
    @location(3) paper: vec4f,
    @location(4) pose: vec2u,
) -> Corner {
    let angle = f32(pose.y) * 6.2831853 / 65536.0;
    let turn = select(vec2f(cos(angle), sin(angle)), vec2f(1.0, 0.0), pose.y == 0u);
    let center = layer.corner + place.xy + place.zw / 2.0;
    let pixel = center + rotate(turn, (vec2f(f32(index & 1u), f32(index >> 1u)) - 0.5) * place.zw);
    let position = vec4f((pixel / layer.screen * 2.0 - 1.0) * vec2f(1.0, -1.0), 0.0, 1.0);
    return Corner(position, vec4f(center, place.zw), source, ink, vec4f(paper.rgb * paper.a, paper.a), turn, pose.x);
}

@fragment
fn pixel(quad: Corner) -> @location(0) vec4f {
    var glyph = vec4f(0.0);
    if quad.source.z != 0u {
        var across = rotate(quad.turn * vec2f(1.0, -1.0), quad.position.xy - quad.place.xy) / quad.place.zw + 0.5;
        across = select(across, 1.0 - across, vec2<bool>((quad.flip & 1u) != 0u, (quad.flip & 2u) != 0u));
        across = select(across, across.yx, (quad.flip & 4u) != 0u);
        let texels = vec2f(quad.source.zw);
        glyph = textureLoad(atlas, quad.source.xy + vec2u(clamp(across * texels + BIAS, vec2f(0.0), texels - 1.0)), 0) * quad.ink;
    }
    return (vec4f(glyph.rgb * glyph.a, glyph.a) + quad.paper * (1.0 - glyph.a)) * layer.opacity.x;
}
