/* Keeps the code that playing a level seldom runs apart from the rest. The kernel maps a program in blocks of 64 KB,
   so code that is never run would otherwise be loaded with its neighbours, at a cost in memory and in starting time. */
SECTIONS {
  .text.seldom : {
    *(.text.unlikely.*)
    *(.text.*rhai* .text.*2ai6script6engine* .text.*11Deserialize* .text.*10serde_json2de* .text.*10serde_core2de*)
    *(.text.*clap_complete* .text.*clap_mangen* .text.*12clap_builder6output* .text.*12clap_builder5error*)
    *(.text.*rayon* .text.*crossbeam* .text.*indicatif* .text.*console* .text.*jiff*)
    *(.text.*gimli* .text.*addr2line* .text.*rustc_demangle* .text.*miniz_oxide* .text.*backtrace*)
    *(.text.*9lastknown6solver* .text.*9lastknown4bots* .text.*9lastknown3lab* .text.*9lastknown4lint*)
    *(.text.*9lastknown8generate* .text.*9lastknown9exercises* .text.*9lastknown2ui5plain* .text.*9lastknown2ui6export*)
    *(.text.*9lastknown3cli3sim* .text.*9lastknown3cli5trace* .text.*9lastknown3cli6verify* .text.*9lastknown3cli5grade*)
    *(.text.*9lastknown3cli6league* .text.*9lastknown3cli11bot_command* .text.*9lastknown3cli5route*)
  }
} INSERT AFTER .text;
