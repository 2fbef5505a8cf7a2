//! `site` builds the pages in Trunk's staging folder. `site groups` lists the wasm modules of a release.

#[cfg(not(target_arch = "wasm32"))]
fn main() -> std::io::Result<()> {
    use std::env;

    if env::args().nth(1).as_deref() == Some("groups") {
        descent::figures::GROUPS.iter().for_each(|group| println!("{}", group.name));
        return Ok(());
    }
    let site = env::var_os("TRUNK_STAGING_DIR")
        .ok_or_else(|| std::io::Error::other("TRUNK_STAGING_DIR is not set"))?;
    descent::site::build(site.as_ref(), env::var_os("DESCENT_SPLIT").is_some())
}

#[cfg(target_arch = "wasm32")]
fn main() {}
