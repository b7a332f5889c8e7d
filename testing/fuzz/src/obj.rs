//! OBJ models, with their materials.

use runegrid::prelude::*;

use crate::support::InputFiles;

pub fn read(input: &[u8]) -> runegrid::Result<()> {
    let model = Model::load(&InputFiles::new(input), "main")?;
    let mut space = Space::default();
    space.add(Solid::mesh(&model.mesh()));
    space.lights.push(Light::sun(vec3(1.0, -2.0, -1.0), Color::WHITE, 1.0));

    let view = View::new(Eye::looking_at(vec3(0.5, 0.5, 2.0), vec3(0.5, 0.5, 0.0)));
    view.draw(&space, &mut Surface::new((4, 2)), Abilities::default());
    Ok(())
}

const POLYGON: &str =
    "v 0 0 0 1 0 0\nv 2 0 0\nv 2 2 0\nv 1 0.5 0\nv 0 2 1e-1 # a\ns off\nf 1 2 3 \\\n4 -1\nl 1 2\n";
const TEXTURED: &str = "mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nv 1 1 1\nvt 0 1\nvt 0.5\nvn 0 0 1\nusemtl a\ns 1\n\
                        f 1/1/1 2/2/1 3/1/1\nf 2//1 4//1 3//1\n";
const MATERIALS: &str =
    "newmtl a\nKd 0.5\nKs 1 1 1\nKe 0 0 0.1\nNs 30\nillum 3\nmap_Kd -s 1 1 1 -clamp on a.png\n";

pub fn seeds() -> Vec<Vec<u8>> {
    vec![POLYGON.into(), InputFiles::join(TEXTURED, MATERIALS)]
}
