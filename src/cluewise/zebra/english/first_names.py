"""Common first names, by the sex that nearly always has them. The lists are model-written."""

_MEN = """
    aaron abdul abe abel abner adam adrian ahmed aiden akira al alan albert alberto alec alejandro
    alexander alfie alfonso alfred alistair alvin amir amos anand anders andre andrew andy angus
    anthony anton antonio archibald archie arjun arlo arne arnold arthur augustus austin aziz
    barnaby barney barry bart basil ben benedict benjamin bernard bert bertie bertram bill billy
    bjorn bob bobby boris boyd brad bram brandon brendan brent brett brian bruce bruno bryan bryce
    burt byron caleb callum calvin carl carlos cecil cedric cesar chad charles chester chet
    christopher chuck clarence clark claude clem cliff clifford clint clive clyde cody colin connor
    conrad cornelius craig curtis cyril damian damon dan daniel danny darius darren darryl dave
    david dean declan denis dennis derek dermot desmond dexter dick diego dirk dmitri dominic don
    donal donald doug dougal douglas duane duncan dwight dylan eamon earl ed eddie edgar edmund
    eduardo edward edwin eli elias elijah elliot elmer elton emil emilio emmett enzo eric erik
    ernest ernie ethan euan eugene evan ewan ezra fabian farid felix ferdinand fergus fernando finn
    floyd franco frank franklin franz fraser fred freddie frederick fritz gabe gabriel gareth garth
    gary gavin geoff geoffrey george gerald gerard gerry gideon gil gilbert giles giovanni glen
    glenn godfrey gordon graham grant greg gregory gunnar gus gustav hal hamish hank hans harold
    harry harvey hassan hector henrik henry herb herbert herman hiro hiroshi homer horace howard
    hubert hugh hugo humphrey iain ian ibrahim igor ike imran irving irwin isaac ismael ivan ivor
    jack jacob jacques jake jamal james jared jason jasper javier jed jeff jeffrey jens jeremy
    jerome jerry jim jimmy jock joe joel john johnny jon jonah jonas jonathan jorge jose joseph josh
    joshua juan jules julian julio julius justin kareem karl keith ken kenji kenneth kenny kevin
    kieran kirk klaus kofi kurt kwame kyle lachlan lance larry lars laurence lawrence len lenny leo
    leon leonard leroy lester levi lewis liam lionel lloyd logan lorenzo louis lucas lucian luis
    luke luther lyle magnus malcolm manny manuel marcel marco marcus mario mark martin marv marvin
    mateo matt matthew maurice melvin mervyn michael mick mickey miguel mike miles milo mitch moe
    mohammed monty morris mort morton murray mustafa myron nate nathan nathaniel ned neil nelson
    neville niall nicholas nick nigel nikhil nikolai nils noah noel nolan norbert norm norman olaf
    oliver ollie omar orson orville oscar oswald otis otto owen pablo paolo patrick paul pedro percy
    pete peter phil philip pierre piet pieter quentin quincy rafael rahul raj ralph ramon randall
    randy raul ravi ray raymond reg reggie reginald reuben rex rhys ricardo richard rick rob robert
    rod rodney roger rohan roland rolf ron ronald rory roscoe ross roy rudy rufus rupert russ
    russell ryan samuel sanjay santiago saul scott seamus sean sebastian sergio seth shane sherman
    sid silas simon sol spencer stan stanley stefan stephen steve steven stewart stuart sven tariq
    ted terence thaddeus theo theodore thomas tim timothy tobias toby todd tom tomas tommy tony
    travis trent trevor tristan troy tyler ulrich umar vern vernon victor vikram viktor vince
    vincent virgil vito vladimir wade wally walt walter warren wayne wendell wes wesley wilbur wilf
    wilfred will william willie winston wolfgang wyatt xavier yuri yusuf zach zachary zack zak zane
    zeke
"""
_WOMEN = """
    abby abigail ada addie adelaide adele agatha agnes aisha alexandra alexis alice alicia alison
    alma alyssa amanda amara amber amelia amelie amina amy ana andrea angela anika anita anjali ann
    anna annabel anne annette annie anouk anya april arlene astrid audrey ava avril babs barbara bea
    beatrice becky belinda bella bernice bertha beryl bess beth bethany betsy bettina betty beverly
    bianca blanca blanche bonnie brandi bree brenda bridget brigid britt bronwyn brooke camilla
    camille candace candice cara carina carla carlotta carly carmel carmen carol caroline carolyn
    carrie cassie catherine cathy cecilia cecily celeste celia charlotte cheryl chiara chloe
    christina christine cindy cissie claire clara clare clarissa claudia cleo colette colleen connie
    constance cora cordelia corinne cynthia daisy daphne daria darla darlene davina dawn deb debbie
    deborah debra deirdre delia della denise diana diane dilys dina dinah dolly dolores donna dora
    dorcas doreen doris dorothy dot dottie edie edith edna effie eileen elaine eleanor elena elise
    eliza elizabeth elke ella ellen ellie eloise elsa elsie elspeth emilia emily emma enid erica
    erika erin esme estelle esther ethel etta eunice eva eve evelyn evie faith fatima fay faye
    felicity fern fiona flo flora florence fran frances francesca francine freda freya frieda gabby
    gabriela gabrielle gail gemma georgia geraldine gert gertrude gillian gina ginny giulia gladys
    glenda glenys gloria grace gracie greta gretchen gwen gwendolyn hana hanna hannah harriet hattie
    hazel heather heidi helen helena helga henrietta hermione hester hilary hilda holly hope ida
    ilse imani imelda imogen ines inez inga ingrid ione irene iris isabel isabella isabelle isla
    isobel ivy jackie jacqueline jade jane janet janice janine jasmine jeanette jemima jen jenna
    jennifer jenny jess jessica jill joan joanna joanne jocelyn josephine josie joy joyce juanita
    judith judy julia julie juliet june kara karen karin kate katherine kathy katie katya kay kayla
    keiko keisha kirsten kirsty kitty kristin laila lana lara laura lauren layla leah leila lena
    leona leonie lila lilian lillian lily lina linda lisa liv liz lizzie lois lola loretta lorna
    lorraine lottie louise lucia lucinda lucy luisa lulu lydia lynne mabel madeleine madge madison
    mae maeve magda maggie maisie mandy mara marcia margaret marge margery margot maria marian marie
    marilyn marina marion marisa marjorie marlene marta martha mary matilda maud maureen mavis
    maxine maya meg megan mei melanie melinda melissa mia michelle mildred millie mina minnie
    miranda miriam moira molly mona monica muriel myra nadia nadine nan nancy naomi nasreen natalie
    natasha nell nellie nerys nia niamh nicola nicole nina nora noreen norma odette olga olive
    olivia olwen oona opal ophelia paige pam pamela patricia patsy patty paula pauline pearl peggy
    penelope penny petra philippa phoebe phyllis pia piper pippa polly priscilla priya pru prudence
    queenie rachel ramona rebecca regina renee rhea rhoda rhonda rita roberta rosa rosalie rosalind
    rose rosemary rosie roxanne roz ruby ruth sabina sadie sally samantha sandra sara sarah saskia
    selma serena sharon shauna sheena sheila shirley sian sigrid simone siobhan sofia sonia sonya
    sophia sophie stacy stella stephanie sue susan susanna susie suzanne suzy sybil sylvia tabitha
    tallulah tamara tammy tamsin tanya tara teresa tess tessa thea thelma theresa tiffany tilly tina
    tracey trish trudy uma una ursula valerie vanessa velma vera verity veronica vi vicky victoria
    violet virginia vivian vivienne wanda wendy willa wilma winifred winnie xena yasmin yolanda
    yvette yvonne zara zelda zoe zora
"""
MEN, WOMEN = frozenset(_MEN.split()), frozenset(_WOMEN.split())
_EITHER = """
    alex cal casey chris dale dana ira jamie jan jean jesse jo jody kim kirby lee leslie lou lynn
    max mel merle pat robin sal sam sandy sidney terry tracy vic
"""
FIRST_NAMES = MEN | WOMEN | frozenset(_EITHER.split())
