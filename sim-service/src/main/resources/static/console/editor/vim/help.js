export const HELP = `This is KubeSim's own editor, with Vim's everyday keys. What it lacks, it says.
Leave    :wq or ZZ saves and quits    :w saves    :q! quits without saving    :cq fails the command
Insert   i a I A o O R, until Esc     Ctrl-T and Ctrl-D indent                :set paste
Move     h j k l   w b e   0 ^ $   gg G :12   { }   f t ; ,   %   Ctrl-D Ctrl-U   ma 'a
Change   d c y > < = with a motion or iw i" i( ip    dd yy p P x r J ~ Ctrl-A    u Ctrl-R    .    qa @a
Select   v V Ctrl-V, then d c y > < I A r            gv selects again
Find     /text n N *    :%s/old/new/g    :g/text/d    :noh
Lines    :3,8d :3,8y :3,8t12 :3,8m12 :3,8> :3,8normal A,    :sort :retab :r FILE
Options  :set nu list et ts=2 sw=2 sts=2 ai ic hls          They can stand in ~/.vimrc`;
