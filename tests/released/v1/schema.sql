SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;
CREATE SCHEMA released;
CREATE EXTENSION IF NOT EXISTS pg_trgm WITH SCHEMA public;
CREATE FUNCTION released.folded(value text) RETURNS text
    LANGUAGE sql IMMUTABLE PARALLEL SAFE
    AS $_$
    SELECT CASE
        WHEN octet_length(value) = length(value) THEN lower(value COLLATE "C")
        WHEN value COLLATE "C" ~ '^[ -~α-ρσ-ω]*$' THEN lower(value COLLATE "C")
        ELSE translate(value COLLATE "C", 'ABCDEFGHIJKLMNOPQRSTUVWXYZµÀÁÂÃÄÅÆÇÈÉÊËÌÍÎÏÐÑÒÓÔÕÖØÙÚÛÜÝÞĀĂĄĆĈĊČĎĐĒĔĖĘĚĜĞĠĢĤĦĨĪĬĮİıĲĴĶĹĻĽĿŁŃŅŇŊŌŎŐŒŔŖŘŚŜŞŠŢŤŦŨŪŬŮŰŲŴŶŸŹŻŽſƁƂƄƆƇƉƊƋƎƏƐƑƓƔƖƗƘƜƝƟƠƢƤƦƧƩƬƮƯƱƲƳƵƷƸƼǄǅǇǈǊǋǍǏǑǓǕǗǙǛǞǠǢǤǦǨǪǬǮǱǲǴǶǷǸǺǼǾȀȂȄȆȈȊȌȎȐȒȔȖȘȚȜȞȠȢȤȦȨȪȬȮȰȲȺȻȽȾɁɃɄɅɆɈɊɌɎͅͰͲͶͿΆΈΉΊΌΎΏΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡΣΤΥΦΧΨΩΪΫςϏϐϑϕϖϘϚϜϞϠϢϤϦϨϪϬϮϰϱϴϵϷϹϺϽϾϿЀЁЂЃЄЅІЇЈЉЊЋЌЍЎЏАБВГДЕЖЗИЙКЛМНОПРСТУФХЦЧШЩЪЫЬЭЮЯѠѢѤѦѨѪѬѮѰѲѴѶѸѺѼѾҀҊҌҎҐҒҔҖҘҚҜҞҠҢҤҦҨҪҬҮҰҲҴҶҸҺҼҾӀӁӃӅӇӉӋӍӐӒӔӖӘӚӜӞӠӢӤӦӨӪӬӮӰӲӴӶӸӺӼӾԀԂԄԆԈԊԌԎԐԒԔԖԘԚԜԞԠԢԤԦԨԪԬԮԱԲԳԴԵԶԷԸԹԺԻԼԽԾԿՀՁՂՃՄՅՆՇՈՉՊՋՌՍՎՏՐՑՒՓՔՕՖႠႡႢႣႤႥႦႧႨႩႪႫႬႭႮႯႰႱႲႳႴႵႶႷႸႹႺႻႼႽႾႿჀჁჂჃჄჅჇჍᎠᎡᎢᎣᎤᎥᎦᎧᎨᎩᎪᎫᎬᎭᎮᎯᎰᎱᎲᎳᎴᎵᎶᎷᎸᎹᎺᎻᎼᎽᎾᎿᏀᏁᏂᏃᏄᏅᏆᏇᏈᏉᏊᏋᏌᏍᏎᏏᏐᏑᏒᏓᏔᏕᏖᏗᏘᏙᏚᏛᏜᏝᏞᏟᏠᏡᏢᏣᏤᏥᏦᏧᏨᏩᏪᏫᏬᏭᏮᏯᏰᏱᏲᏳᏴᏵᲀᲁᲂᲃᲄᲅᲆᲇᲈᲐᲑᲒᲓᲔᲕᲖᲗᲘᲙᲚᲛᲜᲝᲞᲟᲠᲡᲢᲣᲤᲥᲦᲧᲨᲩᲪᲫᲬᲭᲮᲯᲰᲱᲲᲳᲴᲵᲶᲷᲸᲹᲺᲽᲾᲿḀḂḄḆḈḊḌḎḐḒḔḖḘḚḜḞḠḢḤḦḨḪḬḮḰḲḴḶḸḺḼḾṀṂṄṆṈṊṌṎṐṒṔṖṘṚṜṞṠṢṤṦṨṪṬṮṰṲṴṶṸṺṼṾẀẂẄẆẈẊẌẎẐẒẔẛẞẠẢẤẦẨẪẬẮẰẲẴẶẸẺẼẾỀỂỄỆỈỊỌỎỐỒỔỖỘỚỜỞỠỢỤỦỨỪỬỮỰỲỴỶỸỺỼỾἈἉἊἋἌἍἎἏἘἙἚἛἜἝἨἩἪἫἬἭἮἯἸἹἺἻἼἽἾἿὈὉὊὋὌὍὙὛὝὟὨὩὪὫὬὭὮὯᾈᾉᾊᾋᾌᾍᾎᾏᾘᾙᾚᾛᾜᾝᾞᾟᾨᾩᾪᾫᾬᾭᾮᾯᾸᾹᾺΆᾼιῈΈῊΉῌῘῙῚΊῨῩῪΎῬῸΌῺΏῼΩKÅℲⅠⅡⅢⅣⅤⅥⅦⅧⅨⅩⅪⅫⅬⅭⅮⅯↃⒶⒷⒸⒹⒺⒻⒼⒽⒾⒿⓀⓁⓂⓃⓄⓅⓆⓇⓈⓉⓊⓋⓌⓍⓎⓏⰀⰁⰂⰃⰄⰅⰆⰇⰈⰉⰊⰋⰌⰍⰎⰏⰐⰑⰒⰓⰔⰕⰖⰗⰘⰙⰚⰛⰜⰝⰞⰟⰠⰡⰢⰣⰤⰥⰦⰧⰨⰩⰪⰫⰬⰭⰮⰯⱠⱢⱣⱤⱧⱩⱫⱭⱮⱯⱰⱲⱵⱾⱿⲀⲂⲄⲆⲈⲊⲌⲎⲐⲒⲔⲖⲘⲚⲜⲞⲠⲢⲤⲦⲨⲪⲬⲮⲰⲲⲴⲶⲸⲺⲼⲾⳀⳂⳄⳆⳈⳊⳌⳎⳐⳒⳔⳖⳘⳚⳜⳞⳠⳢⳫⳭⳲꙀꙂꙄꙆꙈꙊꙌꙎꙐꙒꙔꙖꙘꙚꙜꙞꙠꙢꙤꙦꙨꙪꙬꚀꚂꚄꚆꚈꚊꚌꚎꚐꚒꚔꚖꚘꚚꜢꜤꜦꜨꜪꜬꜮꜲꜴꜶꜸꜺꜼꜾꝀꝂꝄꝆꝈꝊꝌꝎꝐꝒꝔꝖꝘꝚꝜꝞꝠꝢꝤꝦꝨꝪꝬꝮꝹꝻꝽꝾꞀꞂꞄꞆꞋꞍꞐꞒꞖꞘꞚꞜꞞꞠꞢꞤꞦꞨꞪꞫꞬꞭꞮꞰꞱꞲꞳꞴꞶꞸꞺꞼꞾꟀꟂꟄꟅꟆꟇꟉꟐꟖꟘꟵＡＢＣＤＥＦＧＨＩＪＫＬＭＮＯＰＱＲＳＴＵＶＷＸＹＺ𐐀𐐁𐐂𐐃𐐄𐐅𐐆𐐇𐐈𐐉𐐊𐐋𐐌𐐍𐐎𐐏𐐐𐐑𐐒𐐓𐐔𐐕𐐖𐐗𐐘𐐙𐐚𐐛𐐜𐐝𐐞𐐟𐐠𐐡𐐢𐐣𐐤𐐥𐐦𐐧𐒰𐒱𐒲𐒳𐒴𐒵𐒶𐒷𐒸𐒹𐒺𐒻𐒼𐒽𐒾𐒿𐓀𐓁𐓂𐓃𐓄𐓅𐓆𐓇𐓈𐓉𐓊𐓋𐓌𐓍𐓎𐓏𐓐𐓑𐓒𐓓𐕰𐕱𐕲𐕳𐕴𐕵𐕶𐕷𐕸𐕹𐕺𐕼𐕽𐕾𐕿𐖀𐖁𐖂𐖃𐖄𐖅𐖆𐖇𐖈𐖉𐖊𐖌𐖍𐖎𐖏𐖐𐖑𐖒𐖔𐖕𐲀𐲁𐲂𐲃𐲄𐲅𐲆𐲇𐲈𐲉𐲊𐲋𐲌𐲍𐲎𐲏𐲐𐲑𐲒𐲓𐲔𐲕𐲖𐲗𐲘𐲙𐲚𐲛𐲜𐲝𐲞𐲟𐲠𐲡𐲢𐲣𐲤𐲥𐲦𐲧𐲨𐲩𐲪𐲫𐲬𐲭𐲮𐲯𐲰𐲱𐲲𑢠𑢡𑢢𑢣𑢤𑢥𑢦𑢧𑢨𑢩𑢪𑢫𑢬𑢭𑢮𑢯𑢰𑢱𑢲𑢳𑢴𑢵𑢶𑢷𑢸𑢹𑢺𑢻𑢼𑢽𑢾𑢿𖹀𖹁𖹂𖹃𖹄𖹅𖹆𖹇𖹈𖹉𖹊𖹋𖹌𖹍𖹎𖹏𖹐𖹑𖹒𖹓𖹔𖹕𖹖𖹗𖹘𖹙𖹚𖹛𖹜𖹝𖹞𖹟𞤀𞤁𞤂𞤃𞤄𞤅𞤆𞤇𞤈𞤉𞤊𞤋𞤌𞤍𞤎𞤏𞤐𞤑𞤒𞤓𞤔𞤕𞤖𞤗𞤘𞤙𞤚𞤛𞤜𞤝𞤞𞤟𞤠𞤡', 'abcdefghijklmnopqrstuvwxyzμàáâãäåæçèéêëìíîïðñòóôõöøùúûüýþāăąćĉċčďđēĕėęěĝğġģĥħĩīĭįiiĳĵķĺļľŀłńņňŋōŏőœŕŗřśŝşšţťŧũūŭůűųŵŷÿźżžsɓƃƅɔƈɖɗƌǝəɛƒɠɣɩɨƙɯɲɵơƣƥʀƨʃƭʈưʊʋƴƶʒƹƽǆǆǉǉǌǌǎǐǒǔǖǘǚǜǟǡǣǥǧǩǫǭǯǳǳǵƕƿǹǻǽǿȁȃȅȇȉȋȍȏȑȓȕȗșțȝȟƞȣȥȧȩȫȭȯȱȳⱥȼƚⱦɂƀʉʌɇɉɋɍɏιͱͳͷϳάέήίόύώαβγδεζηθικλμνξοπρστυφχψωϊϋσϗβθφπϙϛϝϟϡϣϥϧϩϫϭϯκρθεϸϲϻͻͼͽѐёђѓєѕіїјљњћќѝўџабвгдежзийклмнопрстуфхцчшщъыьэюяѡѣѥѧѩѫѭѯѱѳѵѷѹѻѽѿҁҋҍҏґғҕҗҙқҝҟҡңҥҧҩҫҭүұҳҵҷҹһҽҿӏӂӄӆӈӊӌӎӑӓӕӗәӛӝӟӡӣӥӧөӫӭӯӱӳӵӷӹӻӽӿԁԃԅԇԉԋԍԏԑԓԕԗԙԛԝԟԡԣԥԧԩԫԭԯաբգդեզէըթժիլխծկհձղճմյնշոչպջռսվտրցւփքօֆⴀⴁⴂⴃⴄⴅⴆⴇⴈⴉⴊⴋⴌⴍⴎⴏⴐⴑⴒⴓⴔⴕⴖⴗⴘⴙⴚⴛⴜⴝⴞⴟⴠⴡⴢⴣⴤⴥⴧⴭꭰꭱꭲꭳꭴꭵꭶꭷꭸꭹꭺꭻꭼꭽꭾꭿꮀꮁꮂꮃꮄꮅꮆꮇꮈꮉꮊꮋꮌꮍꮎꮏꮐꮑꮒꮓꮔꮕꮖꮗꮘꮙꮚꮛꮜꮝꮞꮟꮠꮡꮢꮣꮤꮥꮦꮧꮨꮩꮪꮫꮬꮭꮮꮯꮰꮱꮲꮳꮴꮵꮶꮷꮸꮹꮺꮻꮼꮽꮾꮿᏸᏹᏺᏻᏼᏽвдосттъѣꙋაბგდევზთიკლმნოპჟრსტუფქღყშჩცძწჭხჯჰჱჲჳჴჵჶჷჸჹჺჽჾჿḁḃḅḇḉḋḍḏḑḓḕḗḙḛḝḟḡḣḥḧḩḫḭḯḱḳḵḷḹḻḽḿṁṃṅṇṉṋṍṏṑṓṕṗṙṛṝṟṡṣṥṧṩṫṭṯṱṳṵṷṹṻṽṿẁẃẅẇẉẋẍẏẑẓẕṡßạảấầẩẫậắằẳẵặẹẻẽếềểễệỉịọỏốồổỗộớờởỡợụủứừửữựỳỵỷỹỻỽỿἀἁἂἃἄἅἆἇἐἑἒἓἔἕἠἡἢἣἤἥἦἧἰἱἲἳἴἵἶἷὀὁὂὃὄὅὑὓὕὗὠὡὢὣὤὥὦὧᾀᾁᾂᾃᾄᾅᾆᾇᾐᾑᾒᾓᾔᾕᾖᾗᾠᾡᾢᾣᾤᾥᾦᾧᾰᾱὰάᾳιὲέὴήῃῐῑὶίῠῡὺύῥὸόὼώῳωkåⅎⅰⅱⅲⅳⅴⅵⅶⅷⅸⅹⅺⅻⅼⅽⅾⅿↄⓐⓑⓒⓓⓔⓕⓖⓗⓘⓙⓚⓛⓜⓝⓞⓟⓠⓡⓢⓣⓤⓥⓦⓧⓨⓩⰰⰱⰲⰳⰴⰵⰶⰷⰸⰹⰺⰻⰼⰽⰾⰿⱀⱁⱂⱃⱄⱅⱆⱇⱈⱉⱊⱋⱌⱍⱎⱏⱐⱑⱒⱓⱔⱕⱖⱗⱘⱙⱚⱛⱜⱝⱞⱟⱡɫᵽɽⱨⱪⱬɑɱɐɒⱳⱶȿɀⲁⲃⲅⲇⲉⲋⲍⲏⲑⲓⲕⲗⲙⲛⲝⲟⲡⲣⲥⲧⲩⲫⲭⲯⲱⲳⲵⲷⲹⲻⲽⲿⳁⳃⳅⳇⳉⳋⳍⳏⳑⳓⳕⳗⳙⳛⳝⳟⳡⳣⳬⳮⳳꙁꙃꙅꙇꙉꙋꙍꙏꙑꙓꙕꙗꙙꙛꙝꙟꙡꙣꙥꙧꙩꙫꙭꚁꚃꚅꚇꚉꚋꚍꚏꚑꚓꚕꚗꚙꚛꜣꜥꜧꜩꜫꜭꜯꜳꜵꜷꜹꜻꜽꜿꝁꝃꝅꝇꝉꝋꝍꝏꝑꝓꝕꝗꝙꝛꝝꝟꝡꝣꝥꝧꝩꝫꝭꝯꝺꝼᵹꝿꞁꞃꞅꞇꞌɥꞑꞓꞗꞙꞛꞝꞟꞡꞣꞥꞧꞩɦɜɡɬɪʞʇʝꭓꞵꞷꞹꞻꞽꞿꟁꟃꞔʂᶎꟈꟊꟑꟗꟙꟶａｂｃｄｅｆｇｈｉｊｋｌｍｎｏｐｑｒｓｔｕｖｗｘｙｚ𐐨𐐩𐐪𐐫𐐬𐐭𐐮𐐯𐐰𐐱𐐲𐐳𐐴𐐵𐐶𐐷𐐸𐐹𐐺𐐻𐐼𐐽𐐾𐐿𐑀𐑁𐑂𐑃𐑄𐑅𐑆𐑇𐑈𐑉𐑊𐑋𐑌𐑍𐑎𐑏𐓘𐓙𐓚𐓛𐓜𐓝𐓞𐓟𐓠𐓡𐓢𐓣𐓤𐓥𐓦𐓧𐓨𐓩𐓪𐓫𐓬𐓭𐓮𐓯𐓰𐓱𐓲𐓳𐓴𐓵𐓶𐓷𐓸𐓹𐓺𐓻𐖗𐖘𐖙𐖚𐖛𐖜𐖝𐖞𐖟𐖠𐖡𐖣𐖤𐖥𐖦𐖧𐖨𐖩𐖪𐖫𐖬𐖭𐖮𐖯𐖰𐖱𐖳𐖴𐖵𐖶𐖷𐖸𐖹𐖻𐖼𐳀𐳁𐳂𐳃𐳄𐳅𐳆𐳇𐳈𐳉𐳊𐳋𐳌𐳍𐳎𐳏𐳐𐳑𐳒𐳓𐳔𐳕𐳖𐳗𐳘𐳙𐳚𐳛𐳜𐳝𐳞𐳟𐳠𐳡𐳢𐳣𐳤𐳥𐳦𐳧𐳨𐳩𐳪𐳫𐳬𐳭𐳮𐳯𐳰𐳱𐳲𑣀𑣁𑣂𑣃𑣄𑣅𑣆𑣇𑣈𑣉𑣊𑣋𑣌𑣍𑣎𑣏𑣐𑣑𑣒𑣓𑣔𑣕𑣖𑣗𑣘𑣙𑣚𑣛𑣜𑣝𑣞𑣟𖹠𖹡𖹢𖹣𖹤𖹥𖹦𖹧𖹨𖹩𖹪𖹫𖹬𖹭𖹮𖹯𖹰𖹱𖹲𖹳𖹴𖹵𖹶𖹷𖹸𖹹𖹺𖹻𖹼𖹽𖹾𖹿𞤢𞤣𞤤𞤥𞤦𞤧𞤨𞤩𞤪𞤫𞤬𞤭𞤮𞤯𞤰𞤱𞤲𞤳𞤴𞤵𞤶𞤷𞤸𞤹𞤺𞤻𞤼𞤽𞤾𞤿𞥀𞥁𞥂𞥃')
    END
$_$;
CREATE FUNCTION released.letters(value text) RETURNS text
    LANGUAGE sql IMMUTABLE PARALLEL SAFE
    AS $$
    SELECT regexp_replace(translate("released".folded(value), 'αβγδεκλμω', 'abgdeklmo'), '[^a-z0-9]+', ' ', 'g')
$$;
CREATE FUNCTION released.likeness(a text, b text) RETURNS double precision
    LANGUAGE sql IMMUTABLE PARALLEL SAFE
    AS $$
    SELECT CAST("public".similarity("released".letters(a), "released".letters(b)) AS double precision)
$$;
CREATE FUNCTION released.may_resemble(a text, b text) RETURNS boolean
    LANGUAGE sql STABLE PARALLEL SAFE
    AS $$
    SELECT "released".letters(a) OPERATOR("public".%) "released".letters(b)
$$;
SET default_tablespace = '';
SET default_table_access_method = heap;
CREATE TABLE released.acronyms (
    acronym text NOT NULL COLLATE pg_catalog."C",
    definition text NOT NULL COLLATE pg_catalog."C",
    score double precision,
    definitions bigint
);
CREATE TABLE released.citations (
    pmid bigint NOT NULL,
    version integer,
    year integer,
    journal text,
    language text,
    doi text,
    publication_types text[],
    title text,
    vernacular_title text,
    abstract text,
    source text
);
CREATE TABLE released.definitions (
    pmid bigint NOT NULL,
    section text NOT NULL COLLATE pg_catalog."C",
    start_offset integer NOT NULL,
    end_offset integer NOT NULL,
    acronym text NOT NULL COLLATE pg_catalog."C",
    definition text COLLATE pg_catalog."C",
    score double precision
);
CREATE TABLE released.links (
    name text NOT NULL COLLATE pg_catalog."C",
    identifier text NOT NULL COLLATE pg_catalog."C",
    preferred_name text COLLATE pg_catalog."C",
    lexicon text NOT NULL COLLATE pg_catalog."C",
    method text COLLATE pg_catalog."C",
    ambiguous boolean
);
CREATE TABLE released.medline_mm_run (
    schema_version integer NOT NULL,
    run_id text NOT NULL,
    location text NOT NULL,
    loaded_at timestamp with time zone NOT NULL
);
CREATE TABLE released.medline_mm_sent (
    kind text NOT NULL,
    name text NOT NULL,
    content bytea NOT NULL
);
CREATE TABLE released.medline_mm_years (
    year integer NOT NULL,
    citations bigint
);
CREATE TABLE released.mentions (
    pmid bigint NOT NULL,
    section text NOT NULL COLLATE pg_catalog."C",
    start_offset integer NOT NULL,
    end_offset integer NOT NULL,
    text text COLLATE pg_catalog."C",
    name text COLLATE pg_catalog."C",
    label text NOT NULL COLLATE pg_catalog."C",
    score double precision
);
CREATE TABLE released.names (
    name text NOT NULL COLLATE pg_catalog."C",
    label text NOT NULL COLLATE pg_catalog."C",
    score double precision,
    mentions bigint,
    documents bigint,
    first_year integer,
    last_year integer
);
CREATE TABLE released.variants (
    acronym text NOT NULL COLLATE pg_catalog."C",
    canonical text NOT NULL COLLATE pg_catalog."C",
    variant text NOT NULL COLLATE pg_catalog."C",
    identity double precision,
    definitions bigint,
    caution text
);
INSERT INTO released.acronyms VALUES ('5-HT', '5-hydroxy-tryptamine', 17.980156619447182, 1);
INSERT INTO released.acronyms VALUES ('5-HT', '5-hydroxytryptamine', 17.542353077837774, 1);
INSERT INTO released.acronyms VALUES ('GABA', 'γ-aminobutyric acid', 5.104094247559435, 1);
INSERT INTO released.acronyms VALUES ('SDS', 'Sodium dodecylsulfate', 6.002393994383715, 1);
INSERT INTO released.citations VALUES (1, 1, 2000, NULL, NULL, NULL, '{}', 'Chloroquine sulfate in rats.', NULL, 'We gave 5-hydroxytryptamine (5-HT). 5-HT and glycine rose.', 'first.xml');
INSERT INTO released.citations VALUES (3, 2, 2002, NULL, NULL, NULL, '{}', 'A later draft on tryptophan.', NULL, 'Sodium dodecylsulfate (SDS) was added.', 'first.xml');
INSERT INTO released.citations VALUES (2, 1, 2001, NULL, NULL, NULL, '{}', 'Methotrexate and chloroquine.', NULL, 'Levels of 5-hydroxy-tryptamine (5-HT) rose.', 'second.xml');
INSERT INTO released.citations VALUES (5, 1, 2003, NULL, NULL, NULL, '{}', 'γ-Aminobutyric acid.', NULL, 'We measured γ-aminobutyric acid (GABA) and chloroquine.', 'second.xml');
INSERT INTO released.definitions VALUES (1, 'abstract', 8, 27, '5-HT', '5-hydroxytryptamine', 17.542353077837774);
INSERT INTO released.definitions VALUES (3, 'abstract', 0, 21, 'SDS', 'Sodium dodecylsulfate', 6.002393994383715);
INSERT INTO released.definitions VALUES (2, 'abstract', 10, 30, '5-HT', '5-hydroxy-tryptamine', 17.980156619447182);
INSERT INTO released.definitions VALUES (5, 'abstract', 12, 31, 'GABA', 'γ-aminobutyric acid', 5.104094247559435);
INSERT INTO released.links VALUES ('5-HT', 'X:2', '5-hydroxytryptamine', 'lexicon.tsv', 'acronym', false);
INSERT INTO released.links VALUES ('5-hydroxy-tryptamine', 'X:2', '5-hydroxytryptamine', 'lexicon.tsv', 'spelling', false);
INSERT INTO released.links VALUES ('5-hydroxytryptamine', 'X:2', '5-hydroxytryptamine', 'lexicon.tsv', 'exact', false);
INSERT INTO released.links VALUES ('Chloroquine sulfate', 'X:1', 'chloroquine', 'lexicon.tsv', 'salt', false);
INSERT INTO released.links VALUES ('Methotrexate', 'X:3', 'methotrexate', 'lexicon.tsv', 'exact', false);
INSERT INTO released.links VALUES ('chloroquine', 'X:1', 'chloroquine', 'lexicon.tsv', 'exact', false);
INSERT INTO released.links VALUES ('tryptophan', 'X:4', 'tryptophan', 'lexicon.tsv', 'exact', false);
INSERT INTO released.medline_mm_run VALUES (1, 'a56f52e35be54653b42c52c6b7c43f41', '/tmp/made-up/run', '2026-12-26 17:10:13.086911+00');
INSERT INTO released.medline_mm_sent VALUES ('part', 'first-8968e27b15cb', '\x504152311506151815185c150415001504150a15041500121c18080300000000000000180801000000000000001600280803000000000000001808010000000000000011110000000401800204020204000000001506151815185c150415001504150a15041500121c180402000000180401000000160028040200000018040100000011110000000401800104020202000000001504193c35001806736368656d61150400150425021804706d69640015022502180776657273696f6e001604191c192c26001c15041925060a191804706d6964150c160416a00116a00126083c180803000000000000001808010000000000000016002808030000000000000018080100000000000000111100191c1500150a1502003c29061926000400000026001c15021925060a19180776657273696f6e150c160416800116800126a8013c1804020000001804010000001600280402000000180401000000111100191c1500150a1502003c29061926000400000016a0021604260816a00200191c180c4152524f573a736368656d6118f8012f2f2f2f2f37414141414151414141414141414b41417741426741464141674143674141414141424241414d41414141434141494141414142414149414141414241414141414941414142494141414142414141414e442f2f2f384141414543454141414142674141414145414141414141414141416341414142325a584a7a61573975414d442f2f2f384141414142494141414142414146414149414159414277414d4141414145414151414141414141414241684141414141674141414142414141414141414141414541414141634731705a4141414141414941417741434141484141674141414141414141425141414141413d3d001820706172717565742d6370702d6172726f772076657273696f6e2032372e302e30192c1c00001c0000002002000050415231');
INSERT INTO released.medline_mm_sent VALUES ('part', 'second-fe54ff66bf1c', '\x504152311506151815185c150415001504150a15041500121c18080500000000000000180802000000000000001600280805000000000000001808020000000000000011110000000401800204020406000000001506151815185c150415001504150a15041500121c180401000000180401000000160028040100000018040100000011110000000401800104020200000000001504193c35001806736368656d61150400150425021804706d69640015022502180776657273696f6e001604191c192c26001c15041925060a191804706d6964150c160416a00116a00126083c180805000000000000001808020000000000000016002808050000000000000018080200000000000000111100191c1500150a1502003c29061926000400000026001c15021925060a19180776657273696f6e150c160416800116800126a8013c1804010000001804010000001600280401000000180401000000111100191c1500150a1502003c29061926000400000016a0021604260816a00200191c180c4152524f573a736368656d6118f8012f2f2f2f2f37414141414151414141414141414b41417741426741464141674143674141414141424241414d41414141434141494141414142414149414141414241414141414941414142494141414142414141414e442f2f2f384141414543454141414142674141414145414141414141414141416341414142325a584a7a61573975414d442f2f2f384141414142494141414142414146414149414159414277414d4141414145414151414141414141414241684141414141674141414142414141414141414141414541414141634731705a4141414141414941417741434141484141674141414141414141425141414141413d3d001820706172717565742d6370702d6172726f772076657273696f6e2032372e302e30192c1c00001c0000002002000050415231');
INSERT INTO released.medline_mm_sent VALUES ('table', 'names', '\x5436edf6b04d6db2638c02a5b3669ba612aa3c52a2e2252b3ad8adfecd9ae4f5');
INSERT INTO released.medline_mm_sent VALUES ('table', 'acronyms', '\xe67ebaec4511131a031fca131df2024a86ffbe7311c2e1df721dcfd5157b8738');
INSERT INTO released.medline_mm_sent VALUES ('table', 'variants', '\x527a7054b0c7de4f5fb1b683c8acf1b64594b3ee2f2fd42864193641294f0385');
INSERT INTO released.medline_mm_sent VALUES ('table', 'links', '\x946d726061a4a0ce28ce78199502798eeaa022806ef3389c2f7976451761cb8d');
INSERT INTO released.medline_mm_years VALUES (2000, 1);
INSERT INTO released.medline_mm_years VALUES (2002, 1);
INSERT INTO released.medline_mm_years VALUES (2001, 1);
INSERT INTO released.medline_mm_years VALUES (2003, 1);
INSERT INTO released.mentions VALUES (1, 'title', 0, 19, 'Chloroquine sulfate', 'Chloroquine sulfate', 'chemical', 6.38038708625532);
INSERT INTO released.mentions VALUES (1, 'abstract', 8, 27, '5-hydroxytryptamine', '5-hydroxytryptamine', 'chemical', 17.542353077837774);
INSERT INTO released.mentions VALUES (1, 'abstract', 29, 33, '5-HT', '5-HT', 'chemical', 4.851799016304222);
INSERT INTO released.mentions VALUES (1, 'abstract', 36, 40, '5-HT', '5-HT', 'chemical', 4.851799016304222);
INSERT INTO released.mentions VALUES (1, 'abstract', 45, 52, 'glycine', 'glycine', 'chemical', 2.4738838186916894);
INSERT INTO released.mentions VALUES (3, 'title', 17, 27, 'tryptophan', 'tryptophan', 'chemical', 1.292787016759107);
INSERT INTO released.mentions VALUES (3, 'abstract', 0, 21, 'Sodium dodecylsulfate', 'Sodium dodecylsulfate', 'chemical', 6.002393994383715);
INSERT INTO released.mentions VALUES (2, 'title', 0, 12, 'Methotrexate', 'Methotrexate', 'chemical', 2.3571480237544344);
INSERT INTO released.mentions VALUES (2, 'title', 17, 28, 'chloroquine', 'chloroquine', 'chemical', 4.698622013725056);
INSERT INTO released.mentions VALUES (2, 'abstract', 10, 30, '5-hydroxy-tryptamine', '5-hydroxy-tryptamine', 'chemical', 17.980156619447182);
INSERT INTO released.mentions VALUES (2, 'abstract', 32, 36, '5-HT', '5-HT', 'chemical', 4.851799016304222);
INSERT INTO released.mentions VALUES (5, 'title', 0, 14, 'γ-Aminobutyric', 'γ-Aminobutyric', 'chemical', 4.078023477887891);
INSERT INTO released.mentions VALUES (5, 'abstract', 12, 26, 'γ-aminobutyric', 'γ-aminobutyric', 'chemical', 5.104094247559435);
INSERT INTO released.mentions VALUES (5, 'abstract', 33, 37, 'GABA', 'GABA', 'chemical', 3.6749330310570594);
INSERT INTO released.mentions VALUES (5, 'abstract', 43, 54, 'chloroquine', 'chloroquine', 'chemical', 4.698622013725056);
INSERT INTO released.names VALUES ('5-HT', 'chemical', 4.851799016304222, 3, 2, 2000, 2001);
INSERT INTO released.names VALUES ('5-hydroxy-tryptamine', 'chemical', 17.980156619447182, 1, 1, 2001, 2001);
INSERT INTO released.names VALUES ('5-hydroxytryptamine', 'chemical', 17.542353077837774, 1, 1, 2000, 2000);
INSERT INTO released.names VALUES ('Chloroquine sulfate', 'chemical', 6.38038708625532, 1, 1, 2000, 2000);
INSERT INTO released.names VALUES ('GABA', 'chemical', 3.6749330310570594, 1, 1, 2003, 2003);
INSERT INTO released.names VALUES ('Methotrexate', 'chemical', 2.3571480237544344, 1, 1, 2001, 2001);
INSERT INTO released.names VALUES ('Sodium dodecylsulfate', 'chemical', 6.002393994383715, 1, 1, 2002, 2002);
INSERT INTO released.names VALUES ('chloroquine', 'chemical', 4.698622013725056, 2, 2, 2001, 2003);
INSERT INTO released.names VALUES ('glycine', 'chemical', 2.4738838186916894, 1, 1, 2000, 2000);
INSERT INTO released.names VALUES ('tryptophan', 'chemical', 1.292787016759107, 1, 1, 2002, 2002);
INSERT INTO released.names VALUES ('γ-Aminobutyric', 'chemical', 4.078023477887891, 1, 1, 2003, 2003);
INSERT INTO released.names VALUES ('γ-aminobutyric', 'chemical', 5.104094247559435, 1, 1, 2003, 2003);
ALTER TABLE ONLY released.acronyms
    ADD CONSTRAINT acronyms_pkey PRIMARY KEY (acronym, definition);
ALTER TABLE ONLY released.citations
    ADD CONSTRAINT citations_pkey PRIMARY KEY (pmid) INCLUDE (year);
ALTER TABLE ONLY released.definitions
    ADD CONSTRAINT definitions_pkey PRIMARY KEY (pmid, section, start_offset, end_offset, acronym);
ALTER TABLE ONLY released.links
    ADD CONSTRAINT links_pkey PRIMARY KEY (name, identifier, lexicon);
ALTER TABLE ONLY released.medline_mm_sent
    ADD CONSTRAINT medline_mm_sent_pkey PRIMARY KEY (kind, name);
ALTER TABLE ONLY released.medline_mm_years
    ADD CONSTRAINT medline_mm_years_pkey PRIMARY KEY (year);
ALTER TABLE ONLY released.mentions
    ADD CONSTRAINT mentions_pkey PRIMARY KEY (pmid, section, start_offset, end_offset, label);
ALTER TABLE ONLY released.names
    ADD CONSTRAINT names_pkey PRIMARY KEY (name, label);
ALTER TABLE ONLY released.variants
    ADD CONSTRAINT variants_pkey PRIMARY KEY (acronym, variant);
CREATE INDEX acronyms_folded_idx ON released.acronyms USING btree (released.folded(acronym));
CREATE INDEX citations_year_idx ON released.citations USING btree (year);
CREATE INDEX definitions_acronym_idx ON released.definitions USING btree (acronym);
CREATE INDEX definitions_definition_idx ON released.definitions USING btree (definition);
CREATE INDEX links_identifier_idx ON released.links USING btree (identifier);
CREATE INDEX mentions_name_pmid_label_section_start_offset_end_offset_idx ON released.mentions USING btree (name, pmid) INCLUDE (label, section, start_offset, end_offset);
CREATE INDEX names_folded_idx ON released.names USING btree (released.folded(name));
CREATE INDEX names_letters_idx ON released.names USING gin (released.letters(name) public.gin_trgm_ops);
CREATE INDEX names_name_idx ON released.names USING gin (name public.gin_trgm_ops);
CREATE INDEX variants_folded_idx ON released.variants USING btree (released.folded(acronym));
CREATE INDEX variants_folded_idx1 ON released.variants USING btree (released.folded(variant));
