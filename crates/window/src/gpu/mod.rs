//! Drawing a [`Composer`]'s batches with wgpu.

mod pipeline;

use std::collections::HashMap;

use runegrid_core::{Rect, Size};
use runegrid_raster::{Composer, LayerId, Quad};
use wgpu::{Buffer, BufferUsages, Device, Queue, Texture, TextureFormat, TextureView};

use crate::WindowError;
use pipeline::{FORMAT, Pipeline, buffer, extent, texture};

/// Each layer's uniform starts at a multiple of 256 bytes.
type Uniform = [f32; 64];

/// A GPU, or a driver that stands in for one.
pub struct Gpu {
    /// Which one.
    pub adapter: wgpu::Adapter,
    /// The device.
    pub device: Device,
    /// Its queue.
    pub queue: Queue,
}

impl Gpu {
    /// One to draw with no window.
    #[cfg(not(target_family = "wasm"))]
    pub fn offscreen() -> Result<Self, WindowError> {
        pollster::block_on(Self::open(
            &wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env()),
            None,
        ))
    }

    pub(crate) async fn open(
        instance: &wgpu::Instance,
        compatible_surface: Option<&wgpu::Surface<'_>>,
    ) -> Result<Self, WindowError> {
        let options = wgpu::RequestAdapterOptions { compatible_surface, ..Default::default() };
        let adapter = instance
            .request_adapter(&options)
            .await
            .map_err(|error| WindowError::NoGpu(error.to_string()))?;
        let required_limits = wgpu::Limits::downlevel_webgl2_defaults().using_resolution(adapter.limits());
        let request = wgpu::DeviceDescriptor { required_limits, ..Default::default() };
        let (device, queue) =
            adapter.request_device(&request).await.map_err(|error| WindowError::NoGpu(error.to_string()))?;
        Ok(Self { adapter, device, queue })
    }

    /// Waits until all that it has been given is done.
    pub fn finish(&self) {
        _ = self.device.poll(wgpu::PollType::wait_indefinitely());
    }
}

/// What a [`Renderer`] has done so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counters {
    /// The bytes sent to the GPU.
    pub uploaded_bytes: u64,
    /// The layers among them.
    pub uploaded_layers: u64,
    /// The draw calls for layers.
    pub draw_calls: u64,
}

/// Draws frames into a texture, with one call a layer, and that texture on a target.
pub struct Renderer {
    device: Device,
    queue: Queue,
    quads: Pipeline,
    show: Pipeline,
    atlas: Texture,
    frame: Texture,
    /// Each layer's quads, with the version that they are.
    layers: HashMap<LayerId, (u64, Buffer)>,
    uniforms: (Vec<Uniform>, Buffer),
    place: (Rect, Buffer),
    counters: Counters,
}

impl Renderer {
    /// A renderer for targets in `format`, which should not be an sRGB one: its colours are encoded already.
    pub fn new(device: &Device, queue: &Queue, format: TextureFormat) -> Self {
        let attributes = &wgpu::vertex_attr_array![0 => Float32x4, 1 => Uint16x4, 2 => Unorm8x4, 3 => Unorm8x4, 4 => Uint16x2];
        let quads = wgpu::VertexBufferLayout {
            array_stride: size_of::<Quad>() as u64,
            step_mode: wgpu::VertexStepMode::Instance,
            attributes,
        };
        Self {
            quads: Pipeline::new(device, include_str!("quads.wgsl"), FORMAT, &[Some(quads)]),
            show: Pipeline::new(device, include_str!("show.wgsl"), format, &[]),
            atlas: texture(device, Size::default()),
            frame: texture(device, Size::default()),
            layers: HashMap::new(),
            uniforms: (Vec::new(), buffer(device, 0, BufferUsages::UNIFORM)),
            place: (Rect::default(), buffer(device, 0, BufferUsages::UNIFORM)),
            counters: Counters::default(),
            device: device.clone(),
            queue: queue.clone(),
        }
    }

    /// What it has done so far.
    pub fn counters(&self) -> Counters {
        self.counters
    }

    /// Draws the frame that `composer` has just taken in. It must see each one that differs from the last.
    pub fn draw(&mut self, composer: &Composer) {
        self.upload_atlas(composer);
        self.upload_layers(composer);
        if self.frame.size() != extent(composer.size()) {
            self.frame = texture(&self.device, composer.size());
        }
        let (mut encoder, bindings) = (
            self.device.create_command_encoder(&Default::default()),
            self.quads.bind(&self.device, &self.uniforms.1, &self.atlas),
        );
        let mut pass = self.quads.begin(&mut encoder, &self.frame.create_view(&Default::default()));
        for (index, batch) in composer
            .batches()
            .iter()
            .enumerate()
            .filter(|(_, batch)| !batch.clip.is_empty() && !batch.quads.is_empty())
        {
            pass.set_scissor_rect(
                batch.clip.x as u32,
                batch.clip.y as u32,
                batch.clip.width as u32,
                batch.clip.height as u32,
            );
            pass.set_bind_group(0, &bindings, &[(index * size_of::<Uniform>()) as u32]);
            pass.set_vertex_buffer(0, self.layers[&batch.id].1.slice(..));
            pass.draw(0..4, 0..batch.quads.len() as u32);
            self.counters.draw_calls += 1;
        }
        drop(pass);
        self.queue.submit([encoder.finish()]);
    }

    fn upload_atlas(&mut self, composer: &Composer) {
        let (atlas, patches) = composer.atlas();
        let mut rows = patches.iter().copied().reduce(Rect::union).unwrap_or_default();
        if self.atlas.size() != extent(atlas.size()) {
            (self.atlas, rows) = (texture(&self.device, atlas.size()), atlas.area());
        }
        if !rows.is_empty() {
            let origin = wgpu::Origin3d { x: rows.x as u32, y: rows.y as u32, z: 0 };
            let width = atlas.size().width as u32;
            let layout = wgpu::TexelCopyBufferLayout {
                offset: 4 * u64::from(origin.y * width + origin.x),
                bytes_per_row: Some(4 * width),
                rows_per_image: None,
            };
            self.queue.write_texture(
                wgpu::TexelCopyTextureInfo { origin, ..self.atlas.as_image_copy() },
                atlas.pixels().as_flattened(),
                layout,
                extent(rows.size()),
            );
            self.counters.uploaded_bytes += 4 * rows.size().area();
        }
    }

    fn upload_layers(&mut self, composer: &Composer) {
        let (mut kept, mut uniforms) = (std::mem::take(&mut self.layers), Vec::new());
        for batch in composer.batches() {
            let bytes: &[u8] = bytemuck::cast_slice(&batch.quads);
            let roomy = kept.remove(&batch.id).filter(|(_, buffer)| buffer.size() >= bytes.len() as u64);
            let (version, buffer) =
                roomy.unwrap_or_else(|| (0, buffer(&self.device, bytes.len(), BufferUsages::VERTEX)));
            if version != batch.version {
                self.queue.write_buffer(&buffer, 0, bytes);
                self.counters.uploaded_bytes += bytes.len() as u64;
                self.counters.uploaded_layers += 1;
            }
            self.layers.insert(batch.id, (batch.version, buffer));
            let (corner, screen) = (batch.corner.to_vec2(), composer.size().to_vec2());
            uniforms.push_mut([0.0; 64])[..5].copy_from_slice(&[
                corner.x,
                corner.y,
                screen.x,
                screen.y,
                batch.opacity,
            ]);
        }
        if uniforms != self.uniforms.0 {
            let bytes: &[u8] = bytemuck::cast_slice(uniforms.as_flattened());
            if self.uniforms.1.size() < bytes.len() as u64 {
                self.uniforms.1 = buffer(&self.device, bytes.len(), BufferUsages::UNIFORM);
            }
            self.queue.write_buffer(&self.uniforms.1, 0, bytes);
            self.counters.uploaded_bytes += bytes.len() as u64;
            self.uniforms.0 = uniforms;
        }
    }

    /// Covers `target` with black, and with the last frame at `place`.
    pub fn show(&mut self, target: &TextureView, place: Rect) {
        if std::mem::replace(&mut self.place.0, place) != place {
            let edges = [place.x, place.y, place.width, place.height].map(|edge| edge as f32);
            self.queue.write_buffer(&self.place.1, 0, bytemuck::cast_slice(&edges));
        }
        let mut encoder = self.device.create_command_encoder(&Default::default());
        let mut pass = self.show.begin(&mut encoder, target);
        pass.set_bind_group(0, &self.show.bind(&self.device, &self.place.1, &self.frame), &[0]);
        pass.draw(0..4, 0..1);
        drop(pass);
        self.queue.submit([encoder.finish()]);
    }
}
