//! The two passes: a [`Composer`]'s batches into a texture, and that texture onto a target.

use std::collections::HashMap;

use runegrid_core::{Point, Rect, Size};
use runegrid_raster::{Composer, LayerId, Quad};
use wgpu::{Buffer, BufferUsages, CommandEncoderDescriptor, Device, Queue, Texture, TextureFormat};

use super::pipeline::{CORNERS, Pipeline, TEXTURE_FORMAT, create_buffer, create_texture, extent};

const BYTES_PER_PIXEL: u32 = 4;

/// The fields of a [`Quad`], as `quads.wgsl` takes them.
const QUAD_ATTRIBUTES: [wgpu::VertexAttribute; 5] =
    wgpu::vertex_attr_array![0 => Float32x4, 1 => Uint16x4, 2 => Unorm8x4, 3 => Unorm8x4, 4 => Uint16x2];

/// The `Layer` of `quads.wgsl`, padded, since each uniform in a buffer must start at a multiple of 256 bytes.
type LayerUniform = [f32; 64];

fn layer_uniform(corner: Point, screen: Size, opacity: f32) -> LayerUniform {
    let fields = [corner.x as f32, corner.y as f32, screen.width as f32, screen.height as f32, opacity];
    let mut uniform = [0.0; _];
    uniform[..fields.len()].copy_from_slice(&fields);
    uniform
}

/// What a [`Renderer`] has done so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counters {
    /// How many bytes were sent to the GPU.
    pub uploaded_bytes: u64,
    /// How many times a layer's quads were sent to the GPU.
    pub uploaded_layers: u64,
    /// How many draw calls were made for layers.
    pub draw_calls: u64,
}

/// A layer's quads on the GPU.
struct LayerBuffer {
    buffer: Buffer,
    /// The version of the batch that the buffer holds, or 0 for none.
    version: u64,
}

/// Draws frames into a texture, with one call a layer, and that texture on a target.
pub struct Renderer {
    device: Device,
    queue: Queue,
    quads_pipeline: Pipeline,
    show_pipeline: Pipeline,
    atlas: Texture,
    frame: Texture,
    layers: HashMap<LayerId, LayerBuffer>,
    uniforms_buffer: Buffer,
    /// What `uniforms_buffer` holds: one for each batch.
    uniforms: Vec<LayerUniform>,
    area_buffer: Buffer,
    /// What `area_buffer` holds: where on the target the frame was last shown.
    area: Rect,
    counters: Counters,
}

impl Renderer {
    /// Makes a renderer for targets in `format`, which should not be an sRGB format, since a frame's colours are
    /// encoded already.
    pub fn new(device: &Device, queue: &Queue, format: TextureFormat) -> Self {
        let quad_layout = wgpu::VertexBufferLayout {
            array_stride: size_of::<Quad>() as u64,
            step_mode: wgpu::VertexStepMode::Instance,
            attributes: &QUAD_ATTRIBUTES,
        };
        Self {
            device: device.clone(),
            queue: queue.clone(),
            quads_pipeline: Pipeline::new(
                device,
                include_str!("quads.wgsl"),
                TEXTURE_FORMAT,
                &[Some(quad_layout)],
            ),
            show_pipeline: Pipeline::new(device, include_str!("show.wgsl"), format, &[]),
            atlas: create_texture(device, Size::default()),
            frame: create_texture(device, Size::default()),
            layers: HashMap::new(),
            uniforms_buffer: create_buffer(device, 0, BufferUsages::UNIFORM),
            uniforms: Vec::new(),
            area_buffer: create_buffer(device, 0, BufferUsages::UNIFORM),
            area: Rect::default(),
            counters: Counters::default(),
        }
    }

    /// What the renderer has done so far.
    pub fn counters(&self) -> Counters {
        self.counters
    }

    /// Draws the frame that `composer` has just composed. Call this for every frame that differs from the one before.
    pub fn draw(&mut self, composer: &Composer) {
        self.upload_atlas(composer);
        self.upload_layers(composer);
        self.upload_uniforms(composer);
        if self.frame.size() != extent(composer.size()) {
            self.frame = create_texture(&self.device, composer.size());
        }

        let mut encoder = self.device.create_command_encoder(&CommandEncoderDescriptor::default());
        let bindings = self.quads_pipeline.bind(&self.device, &self.uniforms_buffer, &self.atlas);
        let mut pass = self.quads_pipeline.begin(&mut encoder, &self.frame);
        for (index, batch) in composer.batches().iter().enumerate() {
            let clip = batch.clip;
            if clip.is_empty() || batch.quads.is_empty() {
                continue;
            }
            let uniform_offset = index * size_of::<LayerUniform>();
            pass.set_scissor_rect(clip.x as u32, clip.y as u32, clip.width as u32, clip.height as u32);
            pass.set_bind_group(0, &bindings, &[uniform_offset as u32]);
            pass.set_vertex_buffer(0, self.layers[&batch.id].buffer.slice(..));
            pass.draw(CORNERS, 0..batch.quads.len() as u32);
            self.counters.draw_calls += 1;
        }
        drop(pass);
        self.queue.submit([encoder.finish()]);
    }

    /// Sends the part of the atlas that has changed.
    fn upload_atlas(&mut self, composer: &Composer) {
        let atlas = composer.atlas();
        let patches = composer.atlas_patches();
        let mut changed = patches.iter().copied().reduce(Rect::union).unwrap_or_default();
        if self.atlas.size() != extent(atlas.size()) {
            self.atlas = create_texture(&self.device, atlas.size());
            changed = atlas.area();
        }
        if changed.is_empty() {
            return;
        }

        let origin = wgpu::Origin3d { x: changed.x as u32, y: changed.y as u32, z: 0 };
        let destination = wgpu::TexelCopyTextureInfo { origin, ..self.atlas.as_image_copy() };
        let atlas_width = atlas.size().width as u32;
        let first_pixel = origin.y * atlas_width + origin.x;
        let source_layout = wgpu::TexelCopyBufferLayout {
            offset: u64::from(BYTES_PER_PIXEL) * u64::from(first_pixel),
            bytes_per_row: Some(BYTES_PER_PIXEL * atlas_width),
            rows_per_image: None,
        };
        self.queue.write_texture(
            destination,
            atlas.pixels().as_flattened(),
            source_layout,
            extent(changed.size()),
        );
        self.counters.uploaded_bytes += u64::from(BYTES_PER_PIXEL) * changed.size().area();
    }

    /// Sends the quads of each layer that has changed, and frees the buffers of layers that are gone.
    fn upload_layers(&mut self, composer: &Composer) {
        let mut old_layers = std::mem::take(&mut self.layers);
        for batch in composer.batches() {
            let bytes: &[u8] = bytemuck::cast_slice(&batch.quads);
            let mut layer = match old_layers.remove(&batch.id) {
                Some(layer) if layer.buffer.size() >= bytes.len() as u64 => layer,
                _ => LayerBuffer {
                    buffer: create_buffer(&self.device, bytes.len(), BufferUsages::VERTEX),
                    version: 0,
                },
            };
            if layer.version != batch.version {
                self.queue.write_buffer(&layer.buffer, 0, bytes);
                layer.version = batch.version;
                self.counters.uploaded_bytes += bytes.len() as u64;
                self.counters.uploaded_layers += 1;
            }
            self.layers.insert(batch.id, layer);
        }
    }

    /// Sends the place and the opacity of every layer, if any has changed.
    fn upload_uniforms(&mut self, composer: &Composer) {
        let batches = composer.batches().iter();
        let uniforms: Vec<_> =
            batches.map(|batch| layer_uniform(batch.corner, composer.size(), batch.opacity)).collect();
        if uniforms == self.uniforms {
            return;
        }

        let bytes: &[u8] = bytemuck::cast_slice(uniforms.as_flattened());
        if self.uniforms_buffer.size() < bytes.len() as u64 {
            self.uniforms_buffer = create_buffer(&self.device, bytes.len(), BufferUsages::UNIFORM);
        }
        self.queue.write_buffer(&self.uniforms_buffer, 0, bytes);
        self.counters.uploaded_bytes += bytes.len() as u64;
        self.uniforms = uniforms;
    }

    /// Covers `target` with black, and its `area` with the last frame.
    pub(crate) fn show(&mut self, target: &Texture, area: Rect) {
        if area != self.area {
            self.area = area;
            let fields = [area.x as f32, area.y as f32, area.width as f32, area.height as f32];
            self.queue.write_buffer(&self.area_buffer, 0, bytemuck::cast_slice(&fields));
        }

        let mut encoder = self.device.create_command_encoder(&CommandEncoderDescriptor::default());
        let bindings = self.show_pipeline.bind(&self.device, &self.area_buffer, &self.frame);
        let mut pass = self.show_pipeline.begin(&mut encoder, target);
        pass.set_bind_group(0, &bindings, &[0]);
        pass.draw(CORNERS, 0..1);
        drop(pass);
        self.queue.submit([encoder.finish()]);
    }
}
