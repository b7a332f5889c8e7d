//! What both passes are made of: a strip of four corners, one uniform and one texture.

use runegrid_core::Size;
use wgpu::*;

pub(super) const FORMAT: TextureFormat = TextureFormat::Rgba8Unorm;
/// The bytes of a uniform that a shader sees.
pub(super) const UNIFORM: u64 = 32;

pub(super) struct Pipeline {
    pipeline: RenderPipeline,
    layout: BindGroupLayout,
}

impl Pipeline {
    pub(super) fn new(
        device: &Device,
        source: &str,
        format: TextureFormat,
        buffers: &[Option<VertexBufferLayout>],
    ) -> Self {
        let module = &device.create_shader_module(ShaderModuleDescriptor {
            label: None,
            source: ShaderSource::Wgsl(source.into()),
        });
        let entry = |binding, ty| BindGroupLayoutEntry {
            binding,
            visibility: ShaderStages::VERTEX_FRAGMENT,
            ty,
            count: None,
        };
        let uniform = BindingType::Buffer {
            ty: BufferBindingType::Uniform,
            has_dynamic_offset: true,
            min_binding_size: None,
        };
        let sample_type = TextureSampleType::Float { filterable: false };
        let texture = BindingType::Texture {
            sample_type,
            view_dimension: TextureViewDimension::D2,
            multisampled: false,
        };
        let layout = device.create_bind_group_layout(&BindGroupLayoutDescriptor {
            label: None,
            entries: &[entry(0, uniform), entry(1, texture)],
        });
        let target = ColorTargetState {
            format,
            blend: Some(BlendState::PREMULTIPLIED_ALPHA_BLENDING),
            write_mask: ColorWrites::ALL,
        };
        let pipeline = device.create_render_pipeline(&RenderPipelineDescriptor {
            label: None,
            layout: Some(&device.create_pipeline_layout(&PipelineLayoutDescriptor {
                label: None,
                bind_group_layouts: &[Some(&layout)],
                immediate_size: 0,
            })),
            vertex: VertexState {
                module,
                entry_point: None,
                compilation_options: Default::default(),
                buffers,
            },
            primitive: PrimitiveState { topology: PrimitiveTopology::TriangleStrip, ..Default::default() },
            depth_stencil: None,
            multisample: Default::default(),
            fragment: Some(FragmentState {
                module,
                entry_point: None,
                compilation_options: Default::default(),
                targets: &[Some(target)],
            }),
            multiview_mask: None,
            cache: None,
        });
        Self { pipeline, layout }
    }

    pub(super) fn bind(&self, device: &Device, buffer: &Buffer, texture: &Texture) -> BindGroup {
        let view = texture.create_view(&Default::default());
        let resources = [
            BindingResource::Buffer(BufferBinding { buffer, offset: 0, size: UNIFORM.try_into().ok() }),
            BindingResource::TextureView(&view),
        ];
        let entries: Vec<_> =
            (0..).zip(resources).map(|(binding, resource)| BindGroupEntry { binding, resource }).collect();
        device.create_bind_group(&BindGroupDescriptor {
            label: None,
            layout: &self.layout,
            entries: &entries,
        })
    }

    /// A pass that starts from black.
    pub(super) fn begin<'a>(&self, encoder: &'a mut CommandEncoder, view: &TextureView) -> RenderPass<'a> {
        let ops = Operations { load: LoadOp::Clear(Color::BLACK), store: StoreOp::Store };
        let color_attachments =
            &[Some(RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops })];
        let mut pass =
            encoder.begin_render_pass(&RenderPassDescriptor { color_attachments, ..Default::default() });
        pass.set_pipeline(&self.pipeline);
        pass
    }
}

pub(super) fn extent(size: Size) -> Extent3d {
    Extent3d { width: size.width.max(1) as u32, height: size.height.max(1) as u32, depth_or_array_layers: 1 }
}

pub(super) fn texture(device: &Device, size: Size) -> Texture {
    device.create_texture(&TextureDescriptor {
        label: None,
        size: extent(size),
        mip_level_count: 1,
        sample_count: 1,
        dimension: TextureDimension::D2,
        format: FORMAT,
        usage: TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_DST | TextureUsages::RENDER_ATTACHMENT,
        view_formats: &[],
    })
}

pub(super) fn buffer(device: &Device, size: usize, usage: BufferUsages) -> Buffer {
    let size = size.next_power_of_two().max(256) as u64;
    device.create_buffer(&BufferDescriptor {
        label: None,
        size,
        usage: usage | BufferUsages::COPY_DST,
        mapped_at_creation: false,
    })
}
