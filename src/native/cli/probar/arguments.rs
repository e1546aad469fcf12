//! The options of `pepita probar`.

use std::path::PathBuf;

use crate::native::cli::Threads;

#[derive(clap::Args)]
#[command(override_usage = "pepita probar RUTA... [OPCIONES]")]
pub struct Arguments {
    /// Archivos de texto o Markdown con sesiones, o carpetas que los tengan
    #[arg(value_name = "RUTA", required = true)]
    pub paths: Vec<PathBuf>,
    /// Corrige este archivo, o cada entrega de esta carpeta o de este zip
    #[arg(long, value_name = "RUTA")]
    pub solucion: Vec<PathBuf>,
    /// Los objetos incluidos que quedan al corregir, como pepita,mijo
    #[arg(long, value_name = "OBJETOS", value_delimiter = ',')]
    pub con: Option<Vec<String>>,
    /// Escribe en esta carpeta notas.xlsx y una devolución para cada estudiante
    #[arg(long, value_name = "CARPETA", conflicts_with_all = ["entrega", "filtro", "vigilar"])]
    pub informe: Option<PathBuf>,
    /// Completa esta hoja de calificaciones de Moodle, y la deja en el informe
    #[arg(long, value_name = "ARCHIVO.csv")]
    pub planilla: Option<PathBuf>,
    /// El detalle de las entregas cuyo nombre tiene este texto
    #[arg(long, value_name = "TEXTO")]
    pub entrega: Option<String>,
    /// texto, json, csv o junit
    #[arg(long, default_value = "texto")]
    pub formato: Format,
    /// Solo los casos cuyo nombre tiene este texto
    #[arg(long, value_name = "TEXTO")]
    pub filtro: Option<String>,
    /// Vuelve a probar cada vez que se guarda un archivo
    #[arg(long)]
    pub vigilar: bool,
    /// Escribe en los archivos las respuestas obtenidas, en lugar de las esperadas
    #[arg(long, conflicts_with_all = ["vigilar", "formato", "informe"])]
    pub actualizar: bool,
    /// Muestra los cambios pequeños en la solución que ningún caso nota
    #[arg(long, conflicts_with_all = ["actualizar", "formato", "informe"])]
    pub huecos: bool,
    #[command(flatten)]
    pub(super) threads: Threads,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Format {
    Texto,
    Json,
    Csv,
    Junit,
}
