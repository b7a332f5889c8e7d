//! The platformer in an egui panel, drawn into a texture that this program owns.

use std::time::{Duration, Instant};

use eframe::{egui, egui_wgpu, wgpu};
use runegrid::host::Run;
use runegrid::prelude::*;
use runegrid::window::Guest;
use runegrid::{MouseEvent, Request, RunOptions, Waker};

const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

struct Editor {
    gpu: egui_wgpu::RenderState,
    run: Run,
    guest: Guest,
    target: Option<(wgpu::Texture, egui::TextureId)>,
    stepped: Instant,
    speed: f32,
}

impl Editor {
    /// A texture of `size` that egui can show.
    fn target(&mut self, size: egui::Vec2) -> (wgpu::Texture, egui::TextureId) {
        let size = wgpu::Extent3d { width: (size.x as u32).max(1), height: (size.y as u32).max(1), depth_or_array_layers: 1 };
        let mut renderer = self.gpu.renderer.write();
        self.target.take_if(|(texture, _)| texture.size() != size).into_iter().for_each(|(_, id)| renderer.free_texture(&id));
        let make = || {
            let texture = self.gpu.device.create_texture(&wgpu::TextureDescriptor {
                label: None,
                size,
                mip_level_count: 1,
                sample_count: 1,
                dimension: wgpu::TextureDimension::D2,
                format: FORMAT,
                usage: wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::TEXTURE_BINDING,
                view_formats: &[],
            });
            let id = renderer.register_native_texture(&self.gpu.device, &texture.create_view(&Default::default()), wgpu::FilterMode::Nearest);
            (texture, id)
        };
        self.target.get_or_insert_with(make).clone()
    }

    fn translate(&self, event: &egui::Event, panel: egui::Rect, scale: f32) -> Option<Event> {
        let mouse = |action, at: egui::Pos2| {
            let (position, pixel) = self.guest.locate(vec2(at.x - panel.min.x, at.y - panel.min.y) * scale);
            panel.contains(at).then_some(Event::Mouse(MouseEvent { action, position, pixel: Some(pixel), modifiers: Modifiers::empty() }))
        };
        match *event {
            egui::Event::Key { key, pressed, repeat: false, .. } => {
                let key = match key {
                    egui::Key::ArrowLeft => Key::Left,
                    egui::Key::ArrowRight => Key::Right,
                    egui::Key::ArrowUp => Key::Up,
                    egui::Key::ArrowDown => Key::Down,
                    egui::Key::Space => Key::Space,
                    egui::Key::Enter => Key::Enter,
                    egui::Key::Escape => Key::Escape,
                    other => other.name().parse::<char>().ok()?.into(),
                };
                Some(Event::key(key, if pressed { KeyState::Press } else { KeyState::Release }))
            }
            egui::Event::PointerMoved(at) => mouse(MouseAction::Move, at),
            egui::Event::PointerButton { pos, pressed: true, .. } => mouse(MouseAction::Press(MouseButton::Left), pos),
            egui::Event::PointerButton { pos, .. } => mouse(MouseAction::Release(MouseButton::Left), pos),
            egui::Event::WindowFocused(focused) => Some(Event::Focus(focused)),
            _ => None,
        }
    }
}

impl eframe::App for Editor {
    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        ui.add(egui::Slider::new(&mut self.speed, 0.1..=2.0).text("Speed"));
        let (panel, scale) = (ui.available_rect_before_wrap(), ui.pixels_per_point());
        let events: Vec<_> = ui.input(|input| input.events.iter().filter_map(|event| self.translate(event, panel, scale)).collect());
        let passed = std::mem::replace(&mut self.stepped, Instant::now()).elapsed();
        let (texture, id) = self.target(panel.size() * scale);

        let game = self.run.game();
        game.step(passed.mul_f32(self.speed), events);
        for request in game.take_requests() {
            if let Request::Copy(text) = request {
                ui.copy_text(text);
            }
        }
        self.guest.draw(game, &texture, scale.into());
        ui.image((id, panel.size()));
        ui.request_repaint_after(game.wake().unwrap_or(Duration::MAX));
        if game.is_over() {
            ui.send_viewport_cmd(egui::ViewportCommand::Close);
        }
    }

    /// On macOS, Cmd+Q ends the process after this, and `run_native` never returns.
    fn on_exit(&mut self) {
        if let Err(error) = self.run.end() {
            eprintln!("{error}");
        }
    }
}

fn main() -> runegrid::Result<()> {
    let scene = runegrid_platformer::Platformer::new()?;
    let mut run = RunOptions::default().embed(scene, Folder::default(), runegrid::window::abilities())?;
    let start = |creation: &eframe::CreationContext| {
        let gpu = creation.wgpu_render_state.clone().ok_or("there is no GPU")?;
        let guest = Guest::new(&gpu.device, &gpu.queue, FORMAT);
        let egui = creation.egui_ctx.clone();
        run.game().set_host_waker(Waker::new(move || egui.request_repaint()));
        Ok(Box::new(Editor { gpu, run, guest, target: None, stepped: Instant::now(), speed: 1.0 }) as Box<dyn eframe::App>)
    };
    eframe::run_native("Runegrid in egui", Default::default(), Box::new(start)).map_err(|error| runegrid::Error::new(error.to_string()))
}
