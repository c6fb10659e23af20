//! What the page and the server say to each other. The page's types, in `page/protocol.d.ts`, are made from
//! these: `UPDATE_TYPES=1 cargo test --lib protocol` writes them again.
//!
//! Ids are strings, since JavaScript's numbers cannot hold them. A colour is 0 for White and 1 for Black.

mod reply;
mod request;
mod state;

pub use reply::*;
pub use request::*;
pub use state::*;

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use ts_rs::{Config, TS, TypeVisitor};

    /// By name.
    struct Declarations(BTreeMap<String, String>, Config);

    impl TypeVisitor for Declarations {
        fn visit<T: TS + 'static + ?Sized>(&mut self) {
            if T::output_path().is_some() && !self.0.contains_key(&T::ident(&self.1)) {
                let lines = T::decl(&self.1)
                    .lines()
                    .filter(|line| !line.trim_start().starts_with(['/', '*']))
                    .collect::<String>();
                self.0.insert(T::ident(&self.1), format!("export {lines}\n"));
                T::visit_dependencies(self);
            }
        }
    }

    #[test]
    fn the_pages_types_are_current() {
        let mut declarations = Declarations(BTreeMap::new(), Config::new().with_large_int("number"));
        declarations.visit::<super::Request>();
        declarations.visit::<super::Reply>();
        let heading = "// Made from `../protocol/`, which says what each field means.\n\n".to_owned();
        let types: String = [heading].into_iter().chain(declarations.0.into_values()).collect();
        let path = concat!(env!("CARGO_MANIFEST_DIR"), "/src/adapters/web/page/protocol.d.ts");
        if std::env::var_os("UPDATE_TYPES").is_some() {
            std::fs::write(path, &types).unwrap();
        }
        assert_eq!(std::fs::read_to_string(path).unwrap(), types, "run this test with UPDATE_TYPES=1");
    }
}
