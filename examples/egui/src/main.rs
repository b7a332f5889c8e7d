//! The platformer in an egui panel, drawn into a texture that this program owns.

use std::time::{Duration, Instant};

use eframe::{egui, egui_wgpu, wgpu};
use runegrid::host::Run;
use runegrid::prelude::*;
use runegrid::window::Guest;
use runegrid::{MouseEvent, Request, RunOptions, Waker};

const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

fn main() -> runegrid::Result<()> {
    let scene = runegrid_platformer::Platformer::new()?;
    let run = RunOptions::default().embed(scene, Folder::default(), runegrid::window::abilities())?;

    let create_app: eframe::AppCreator = Box::new(|creation| {
        let gpu = creation.wgpu_render_state.clone().ok_or("there is no GPU")?;
        Ok(Box::new(Editor::new(run, gpu, creation.egui_ctx.clone())))
    });
    let outcome = eframe::run_native("Runegrid in egui", eframe::NativeOptions::default(), create_app);
    outcome.map_err(|error| runegrid::Error::new(error.to_string()))
}

struct Editor {
    gpu: egui_wgpu::RenderState,
    run: Run,
    guest: Guest,
    /// The texture to draw into. It is `None` until the panel's size is known.
    target: Option<Target>,
    stepped_at: Instant,
    /// How fast the game's time goes, as a multiple of the clock's.
    speed: f32,
}

impl Editor {
    fn new(mut run: Run, gpu: egui_wgpu::RenderState, egui: egui::Context) -> Self {
        // A sleeping game is woken by its tasks, the network or a signal, and egui must then wake too.
        run.game().set_host_waker(Waker::new(move || egui.request_repaint()));
        let guest = Guest::new(&gpu.device, &gpu.queue, FORMAT);
        Self { gpu, run, guest, target: None, stepped_at: Instant::now(), speed: 1.0 }
    }

    /// Returns a target whose size is `pixels`. The last target is reused, unless the panel has been resized.
    fn target(&mut self, pixels: egui::Vec2) -> Target {
        let width = (pixels.x as u32).max(1);
        let height = (pixels.y as u32).max(1);
        let size = wgpu::Extent3d { width, height, depth_or_array_layers: 1 };

        if let Some(old) = &self.target {
            if old.texture.size() == size {
                return old.clone();
            }
            self.gpu.renderer.write().free_texture(&old.id);
        }
        let target = Target::new(&self.gpu, size);
        self.target = Some(target.clone());
        target
    }

    /// What the game should see of `event`, if anything.
    fn translate(&self, event: &egui::Event, panel: Panel) -> Option<Event> {
        match *event {
            egui::Event::Key { key, pressed, repeat: false, .. } => {
                let state = if pressed { KeyState::Press } else { KeyState::Release };
                Some(Event::key(translate_key(key)?, state))
            }
            egui::Event::PointerMoved(at) => self.mouse_event(MouseAction::Move, at, panel),
            egui::Event::PointerButton { pos, pressed: true, .. } => {
                self.mouse_event(MouseAction::Press(MouseButton::Left), pos, panel)
            }
            egui::Event::PointerButton { pos, pressed: false, .. } => {
                self.mouse_event(MouseAction::Release(MouseButton::Left), pos, panel)
            }
            egui::Event::WindowFocused(is_focused) => Some(Event::Focus(is_focused)),
            _ => None,
        }
    }

    /// The game sees the mouse only inside its panel.
    fn mouse_event(&self, action: MouseAction, at: egui::Pos2, panel: Panel) -> Option<Event> {
        if !panel.rect.contains(at) {
            return None;
        }
        let in_target = (at - panel.rect.min) * panel.pixels_per_point;
        let (position, pixel) = self.guest.locate(vec2(in_target.x, in_target.y));
        Some(Event::Mouse(MouseEvent { action, position, pixel: Some(pixel), modifiers: Modifiers::empty() }))
    }
}

impl eframe::App for Editor {
    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        ui.add(egui::Slider::new(&mut self.speed, 0.1..=2.0).text("Speed"));
        let panel = Panel { rect: ui.available_rect_before_wrap(), pixels_per_point: ui.pixels_per_point() };
        let target = self.target(panel.rect.size() * panel.pixels_per_point);

        // Events and time go in.
        let egui_events = ui.input(|input| input.events.clone());
        let events: Vec<_> = egui_events.iter().filter_map(|event| self.translate(event, panel)).collect();
        let now = Instant::now();
        let elapsed = now - self.stepped_at;
        self.stepped_at = now;
        let game = self.run.game();
        game.step(elapsed.mul_f32(self.speed), events);

        // Requests, a frame and the time to sleep come out.
        for request in game.take_requests() {
            if let Request::Copy(text) = request {
                ui.copy_text(text);
            }
        }
        self.guest.draw(game, &target.texture, panel.pixels_per_point.into());
        ui.image((target.id, panel.rect.size()));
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

/// Where the game is in egui's window.
#[derive(Clone, Copy)]
struct Panel {
    /// The panel's rectangle, in egui's points.
    rect: egui::Rect,
    pixels_per_point: f32,
}

/// A texture that the game is drawn into, and that egui can show.
#[derive(Clone)]
struct Target {
    texture: wgpu::Texture,
    id: egui::TextureId,
}

impl Target {
    fn new(gpu: &egui_wgpu::RenderState, size: wgpu::Extent3d) -> Self {
        let texture = gpu.device.create_texture(&wgpu::TextureDescriptor {
            label: None,
            size,
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: FORMAT,
            usage: wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::TEXTURE_BINDING,
            view_formats: &[],
        });
        let view = texture.create_view(&wgpu::TextureViewDescriptor::default());
        let id = gpu.renderer.write().register_native_texture(&gpu.device, &view, wgpu::FilterMode::Nearest);
        Self { texture, id }
    }
}

fn translate_key(key: egui::Key) -> Option<Key> {
    match key {
        egui::Key::ArrowLeft => Some(Key::Left),
        egui::Key::ArrowRight => Some(Key::Right),
        egui::Key::ArrowUp => Some(Key::Up),
        egui::Key::ArrowDown => Some(Key::Down),
        egui::Key::Space => Some(Key::Space),
        egui::Key::Enter => Some(Key::Enter),
        egui::Key::Escape => Some(Key::Escape),
        // The name of a letter or a digit is that character. Other keys are left out.
        other => other.name().parse::<char>().ok().map(Key::from),
    }
}
