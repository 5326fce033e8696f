export const HELP = `KubeSim's own editor, with Vim's everyday keys. It says what it lacks.
Leave    :wq or ZZ saves and quits     :w saves     :q! does not save
Insert   i a I A o O R, until Esc      Ctrl-T and Ctrl-D indent
Move     h j k l   w b e   0 ^ $   gg G :12   { }   f t ;   %   ma 'a
Change   d c y > < and a motion, or iw i" i( ip     dd yy p P x r J
Again    u undoes     Ctrl-R redoes     . repeats     qa q @a records
Select   v V Ctrl-V, then d c y > < I A r           gv selects again
Find     /text n N *     :%s/old/new/g     :g/text/d     :noh
Lines    :3,8d   :3,8t12   :3,8m12   :3,8>   :sort   :retab   :r FILE
Options  :set nu list paste et ts=2 sw=2 ai hls     also in ~/.vimrc`;
