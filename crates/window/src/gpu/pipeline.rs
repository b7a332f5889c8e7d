//! The pipeline that both render passes use: a strip of four corners, one uniform and one texture.

use std::ops::Range;

use runegrid_core::Size;
use wgpu::{Buffer, Device, Texture, TextureFormat};

/// The format of the atlas and of the frame.
pub(super) const TEXTURE_FORMAT: TextureFormat = TextureFormat::Rgba8Unorm;
/// The vertices of a rectangle.
pub(super) const CORNERS: Range<u32> = 0..4;

/// The bytes of a uniform that a shader sees.
const UNIFORM_BYTES: u64 = 32;
const MIN_BUFFER_BYTES: usize = 256;

// The binding numbers, which are the same in both shaders.
const UNIFORM_BINDING: u32 = 0;
const TEXTURE_BINDING: u32 = 1;

pub(super) struct Pipeline {
    pipeline: wgpu::RenderPipeline,
    bind_group_layout: wgpu::BindGroupLayout,
}

impl Pipeline {
    /// A pipeline that draws on targets of `format`. The WGSL `source` has one vertex and one fragment function.
    pub(super) fn new(
        device: &Device,
        source: &str,
        format: TextureFormat,
        buffers: &[Option<wgpu::VertexBufferLayout>],
    ) -> Self {
        let module = device.create_shader_module(wgpu::ShaderModuleDescriptor {
            label: None,
            source: wgpu::ShaderSource::Wgsl(source.into()),
        });
        let bind_group_layout = create_bind_group_layout(device);
        let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            label: None,
            bind_group_layouts: &[Some(&bind_group_layout)],
            immediate_size: 0,
        });
        let target = wgpu::ColorTargetState {
            format,
            blend: Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING),
            write_mask: wgpu::ColorWrites::ALL,
        };

        let pipeline = device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: None,
            layout: Some(&layout),
            vertex: wgpu::VertexState {
                module: &module,
                entry_point: None,
                compilation_options: wgpu::PipelineCompilationOptions::default(),
                buffers,
            },
            primitive: wgpu::PrimitiveState {
                topology: wgpu::PrimitiveTopology::TriangleStrip,
                ..Default::default()
            },
            depth_stencil: None,
            multisample: wgpu::MultisampleState::default(),
            fragment: Some(wgpu::FragmentState {
                module: &module,
                entry_point: None,
                compilation_options: wgpu::PipelineCompilationOptions::default(),
                targets: &[Some(target)],
            }),
            multiview_mask: None,
            cache: None,
        });
        Self { pipeline, bind_group_layout }
    }

    pub(super) fn bind(&self, device: &Device, uniforms: &Buffer, texture: &Texture) -> wgpu::BindGroup {
        let uniform =
            wgpu::BufferBinding { buffer: uniforms, offset: 0, size: wgpu::BufferSize::new(UNIFORM_BYTES) };
        let view = texture.create_view(&wgpu::TextureViewDescriptor::default());
        device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &self.bind_group_layout,
            entries: &[
                wgpu::BindGroupEntry {
                    binding: UNIFORM_BINDING,
                    resource: wgpu::BindingResource::Buffer(uniform),
                },
                wgpu::BindGroupEntry {
                    binding: TEXTURE_BINDING,
                    resource: wgpu::BindingResource::TextureView(&view),
                },
            ],
        })
    }

    /// Begins a pass that first clears `target` to black.
    pub(super) fn begin<'a>(
        &self,
        encoder: &'a mut wgpu::CommandEncoder,
        target: &Texture,
    ) -> wgpu::RenderPass<'a> {
        let attachment = wgpu::RenderPassColorAttachment {
            view: &target.create_view(&wgpu::TextureViewDescriptor::default()),
            depth_slice: None,
            resolve_target: None,
            ops: wgpu::Operations {
                load: wgpu::LoadOp::Clear(wgpu::Color::BLACK),
                store: wgpu::StoreOp::Store,
            },
        };
        let descriptor =
            wgpu::RenderPassDescriptor { color_attachments: &[Some(attachment)], ..Default::default() };
        let mut pass = encoder.begin_render_pass(&descriptor);
        pass.set_pipeline(&self.pipeline);
        pass
    }
}

fn create_bind_group_layout(device: &Device) -> wgpu::BindGroupLayout {
    let uniform = wgpu::BindingType::Buffer {
        ty: wgpu::BufferBindingType::Uniform,
        has_dynamic_offset: true,
        min_binding_size: None,
    };
    let texture = wgpu::BindingType::Texture {
        sample_type: wgpu::TextureSampleType::Float { filterable: false },
        view_dimension: wgpu::TextureViewDimension::D2,
        multisampled: false,
    };
    let visibility = wgpu::ShaderStages::VERTEX_FRAGMENT;
    device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
        label: None,
        entries: &[
            wgpu::BindGroupLayoutEntry { binding: UNIFORM_BINDING, visibility, ty: uniform, count: None },
            wgpu::BindGroupLayoutEntry { binding: TEXTURE_BINDING, visibility, ty: texture, count: None },
        ],
    })
}

/// `size` as the extent of a texture, which cannot be empty.
pub(super) fn extent(size: Size) -> wgpu::Extent3d {
    wgpu::Extent3d {
        width: size.width.max(1) as u32,
        height: size.height.max(1) as u32,
        depth_or_array_layers: 1,
    }
}

pub(super) fn create_texture(device: &Device, size: Size) -> Texture {
    use wgpu::TextureUsages as Usages;

    device.create_texture(&wgpu::TextureDescriptor {
        label: None,
        size: extent(size),
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: TEXTURE_FORMAT,
        usage: Usages::TEXTURE_BINDING | Usages::COPY_DST | Usages::RENDER_ATTACHMENT,
        view_formats: &[],
    })
}

/// Creates a buffer of at least `min_bytes`. The size is rounded up, so that growing data seldom needs a new buffer.
pub(super) fn create_buffer(device: &Device, min_bytes: usize, usage: wgpu::BufferUsages) -> Buffer {
    device.create_buffer(&wgpu::BufferDescriptor {
        label: None,
        size: min_bytes.next_power_of_two().max(MIN_BUFFER_BYTES) as u64,
        usage: usage | wgpu::BufferUsages::COPY_DST,
        mapped_at_creation: false,
    })
}
